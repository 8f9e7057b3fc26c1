"""A room as HTML or JSON. Given a snapshot, only records and reviews touch the database."""
