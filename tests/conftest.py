import gc
import os
import signal
import tempfile
from pathlib import Path

import pytest
from django.db import connection
from hypothesis import HealthCheck, settings

from tests.support.local import Time, forget_limits, local_device
from tests.support.server import Server, empty_database
from tests.support.services import fresh_database
from tests.support.table import Table

# Solved tables are checksummed and shared between runs, but not with the user's own.
os.environ["YAHTZEE_CACHE_DIR"] = str(Path(tempfile.gettempdir()) / "yahtzee-test-tables")

# A shell's background job ignores Ctrl+C, and so would the servers that the tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Tests, servers and browsers wake each other all the time. With this, which they inherit, the one
# that is woken waits for its turn, and the processor switches between them half as often.
if hasattr(os, "SCHED_BATCH"):
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would look through every module and test


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite it starts as a copy of one that is migrated already."""
    if connection.vendor != "sqlite":
        return False
    Path(connection.settings_dict["TEST"]["NAME"]).write_bytes(empty_database())
    return True


@pytest.fixture(autouse=True)
def fresh_limits():
    forget_limits()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real `yahtzee serve`, shared by the tests that do it no harm.

    It has a PostgreSQL database of its own when the suite runs on PostgreSQL.
    """
    database = {"DATABASE_URL": fresh_database()} if os.environ.get("DATABASE_URL") else {}
    with Server(tmp_path_factory.mktemp("data"), **database) as running:
        yield running
    assert "Traceback" not in running.log()


@pytest.fixture
def own_server(tmp_path):
    """A server to kill or tamper with, always on SQLite."""
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture
def new(transactional_db):
    """Makes a device that talks to the site inside this process."""
    return local_device


@pytest.fixture
def time(transactional_db, monkeypatch):
    return Time(monkeypatch)


@pytest.fixture
def table(transactional_db):
    return Table
