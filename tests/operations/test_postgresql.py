"""PostgreSQL as people set it up: options in its URL, few connections, a pooler in front."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from games.engine.record import verify
from tests.operations.helpers import refusal, run, succeeds
from tests.support.device import Device, play, table
from tests.support.server import ROOT, Server, eventually, yahtzee
from tests.support.services import PgBouncer, sql
from tools.services import Postgres
from yahtzee_site.data.storage import POSTGRES_LOCK


@pytest.mark.parametrize(
    "options",
    [
        "conn_max_age=600&conn_health_checks=true&application_name=dice",
        "atomic_requests=true&autocommit=false&pool=true&connect_timeout=3",
    ],
)
def test_options_in_the_url_break_neither_games_nor_the_guard(
    tmp_path, database_url, evening, options
):
    with Server(tmp_path / "data", DATABASE_URL=f"{database_url}?{options}") as server:
        code, devices = table(server.url, 1)
        play(code, devices)
        verify(devices[0].record(code))
        restore = ("restore", evening.backup, "--force", "--data-dir", server.data_dir)
        assert "a server is using" in refusal(yahtzee(*restore, DATABASE_URL=database_url))


def test_workers_share_out_the_connections_that_there_are(tmp_path, postgres, redis):
    with (
        Postgres("max_connections=16") as small,
        Server(
            tmp_path / "data", "--workers", "3", DATABASE_URL=small.url, REDIS_URL=redis.url
        ) as server,
        ThreadPoolExecutor(48) as threads,
    ):
        eventually(lambda: server.log().count("Worker is ready") == 3, seconds=60)
        list(threads.map(lambda _: Device(server.url).get("/").raise_for_status(), range(144)))
        succeeds(yahtzee("club-keys", "--data-dir", server.data_dir, DATABASE_URL=small.url))
        assert "too many clients" not in small.log()
        assert re.search(r"Each worker takes at most \d connections", server.log())


def test_machines_start_and_play_through_pgbouncer(tmp_path, database_url):
    locks = "SELECT granted FROM pg_locks WHERE locktype = 'advisory'"
    with PgBouncer(database_url) as pooler, ExitStack() as running, ThreadPoolExecutor() as threads:
        servers = [Server(tmp_path / name, DATABASE_URL=pooler.url) for name in "ab"]
        with psycopg.connect(database_url) as third_machine:
            third_machine.execute("SELECT pg_advisory_lock(%s)", [POSTGRES_LOCK])
            starts = threads.map(running.enter_context, servers)
            eventually(lambda: sql(database_url, locks).count((False,)) == 2, seconds=60)
        list(starts)
        assert not sql(database_url, locks), "the next start would wait for ever"
        code, devices = table(servers[0].url, 2)
        play(code, devices)
        verify(devices[0].record(code))
        backup = ("backup", tmp_path / "backup.db", "--data-dir", servers[0].data_dir)
        succeeds(yahtzee(*backup, DATABASE_URL=pooler.url))


def test_a_migration_may_take_longer_than_a_move(tmp_path, database_url):
    program = (
        "from django.core.management import call_command; from django.db import connection; "
        "from yahtzee_site.postgresql import waits; waits.ANSWER_SECONDS = 0.3; {first}"
        "connection.cursor().execute('SELECT pg_sleep(1.5)')"
    )

    def shell(first):
        environment = {"DATABASE_URL": database_url, "YAHTZEE_DATA_DIR": str(tmp_path)}
        command = ("shell", "-c", program.format(first=first))
        return run(sys.executable, ROOT / "manage.py", *command, environment=environment)

    assert "OperationalError" in shell("").stderr
    succeeds(shell("call_command('migrate', 'games', '0001'); "))


def test_a_socket_with_an_overlong_code_does_not_stop_the_sweep(tmp_path, database_url):
    with Server(tmp_path / "data", DATABASE_URL=database_url) as server:
        code, [device] = table(server.url, 1)

        def renewed():
            with pytest.raises(Exception, match="403"):
                device.room_socket("B" * 40)
            return sql(database_url, "SELECT renewed_at FROM games_lease")

        with device.room_socket(code):
            first = eventually(renewed)
            eventually(lambda: renewed() != first)
        assert "ERROR" not in server.log()
