"""Marks each test by its folder and fixtures, for `make quick` and `make test-postgresql`."""

import pytest

OWN_PROCESSES = {"browser", "launcher", "operations", "other_browsers", "windows"}
SERVERS = {"server", "own_server"}
DATABASES = {"django_db_setup", "server"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        fixtures = set(getattr(item, "fixturenames", ()))
        apart = OWN_PROCESSES.intersection(item.path.relative_to(config.rootpath).parts)
        if apart or fixtures & SERVERS:
            item.add_marker("slow")
        if not apart and (fixtures & DATABASES or item.get_closest_marker("django_db")):
            item.add_marker("database")
