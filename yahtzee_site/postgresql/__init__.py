"""Django's PostgreSQL backend, with an end to every wait and no dead connection."""
