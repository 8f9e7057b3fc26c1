"""This computer's page. Only the launcher's server has these routes."""
