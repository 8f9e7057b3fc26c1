"""A first start makes its tables from the models. They must be what the migrations would make."""

import pytest

from tests.operations.helpers import altered, contents, query, run, schema
from tests.support.server import YAHTZEE, Server, migrate, migrated
from tests.support.services import fresh_database, sql

SERVE = ["serve", "--host", "127.0.0.1", "--port"]
APPLIED = "SELECT app, name FROM django_migrations ORDER BY 1, 2"
# Without the names of indexes and constraints: PostgreSQL keeps the first when a table is renamed.
SHAPE = """
    SELECT table_name::text, concat_ws(' ', column_name, data_type, character_maximum_length,
        is_nullable, column_default, is_identity, collation_name)
    FROM information_schema.columns WHERE table_schema = 'public'
    UNION ALL SELECT conrelid::regclass::text, pg_get_constraintdef(oid)
    FROM pg_constraint WHERE connamespace = 'public'::regnamespace
    UNION ALL SELECT tablename, replace(indexdef, ' ' || indexname || ' ON', ' ON')
    FROM pg_indexes WHERE schemaname = 'public'
    UNION ALL SELECT tgrelid::regclass::text, tgname FROM pg_trigger WHERE NOT tgisinternal
    ORDER BY 1, 2
"""
STOPS_AT_THE_LAST_STEP = (
    "from django.db.migrations.recorder import MigrationRecorder as recorder; "
    "note = recorder.record_applied; recorder.record_applied = "
    "lambda self, app, name: os._exit(9) if app == 'push' else note(self, app, name)"
)


def start_once(data_dir, **database):
    with Server(data_dir, command=[*YAHTZEE, *SERVE, "{port}"], **database) as server:
        assert "Upgrading" not in server.log()


def test_on_sqlite(tmp_path):
    start_once(tmp_path / "new")
    new, old = tmp_path / "new" / "games.db", migrated(tmp_path / "old") / "games.db"
    assert schema(new) == schema(old)
    assert query(new, APPLIED) == query(old, APPLIED)
    assert not any(contents(old).values()), "a new database would lack these rows"


def test_on_postgresql(tmp_path, database_url, postgres):
    migrate(DATABASE_URL=(old := fresh_database(postgres.url)), YAHTZEE_DATA_DIR=str(tmp_path))
    start_once(tmp_path / "new", DATABASE_URL=database_url)
    assert sql(database_url, SHAPE) == sql(old, SHAPE)
    assert sql(database_url, APPLIED) == sql(old, APPLIED)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_first_start_that_is_cut_short_leaves_nothing_in_the_way(tmp_path, kind, request):
    data = tmp_path / "data"
    url = request.getfixturevalue("database_url") if kind == "postgresql" else ""
    command = altered(STOPS_AT_THE_LAST_STEP, *SERVE, "0")
    cut = run(*command, environment={"YAHTZEE_DATA_DIR": str(data), "DATABASE_URL": url})
    assert cut.returncode == 9, cut.stderr
    start_once(data, DATABASE_URL=url)
