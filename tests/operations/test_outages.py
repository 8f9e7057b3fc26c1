"""A service that freezes or restarts, and a machine that is lost in mid-move."""

import json
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from games.engine.record import verify
from tests.operations.helpers import at, frozen, run, waiting_to_move
from tests.support.device import Device, frame, own_move, play, table
from tests.support.server import ROOT, Server, eventually
from tests.support.services import sql

OURS = "FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'yahtzee'"


@pytest.fixture
def machine(tmp_path, database_url, redis):
    with ExitStack() as running:
        yield lambda name: running.enter_context(
            Server(tmp_path / name, DATABASE_URL=database_url, REDIS_URL=redis.url)
        )


def lobby_with_bots(url):
    host = Device(url)
    code = host.create()
    for _ in range(2):
        host.move(code, action="add_bot", level="easy")
    return code, host


def test_a_machine_lost_in_mid_move_holds_up_one_room_and_not_for_long(machine, database_url):
    lost, other = machine("lost"), machine("other")
    (code, [person]), (elsewhere, host) = table(lost.url, 1), lobby_with_bots(other.url)
    roll = own_move(person.state(code))
    sql(database_url, "UPDATE games_room SET deadline = now() WHERE code = %s", code)
    sql(
        database_url,
        "CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS "
        "'BEGIN PERFORM pg_sleep(1); RETURN NEW; END'; "
        "CREATE TRIGGER slow BEFORE INSERT ON games_move FOR EACH ROW "
        f"WHEN (NEW.player_id = {roll['player']}) EXECUTE FUNCTION slow()",
    )

    def version_elsewhere():
        return sql(database_url, "SELECT version FROM games_room WHERE code = %s", elsewhere)[0][0]

    with person.room_socket(code, close_timeout=0) as phone:
        phone.send(json.dumps(roll))
        [(holder,)] = eventually(
            lambda: sql(database_url, f"SELECT pid {OURS} AND wait_event = 'PgSleep'")
        )
        os.kill(lost.process.pid, signal.SIGSTOP)
    # Only now, or the lost machine might have been in the middle of one of their moves as well.
    [seat] = host.move(elsewhere, action="start")["you"]
    before = host.move(elsewhere, action="remove", player=seat)["version"]
    eventually(lambda: version_elsewhere() >= before + 2)
    assert sql(database_url, f"SELECT {OURS} AND pid = %s", holder), "the bots waited for its lock"

    eventually(lambda: not sql(database_url, f"SELECT {OURS} AND pid = %s", holder))
    assert at(other.url, person).move(code, **roll)["version"]


def test_a_frozen_database_gives_refusals_and_silence_and_then_the_game(machine, postgres):
    server = machine("one")
    code, devices = table(server.url, 2)
    device, roll = waiting_to_move(code, devices)
    with ExitStack() as pages, ThreadPoolExecutor() as threads:
        # More than the server has threads for.
        phones = [pages.enter_context(device.room_socket(code)) for _ in range(12)]
        page = pages.enter_context(device.socket(f"/ws/r/{code}/?beats=on"))
        frame(page, "beat")
        with frozen(postgres):
            posted = threads.submit(device.send, code, **roll)
            for phone in phones:
                phone.send(json.dumps(roll))
            errors = [frame(phone, "error", seconds=30) for phone in phones]
            assert {e["code"] for e in [*errors, posted.result().json()]} == {"unavailable"}
            with pytest.raises(TimeoutError):
                for _ in range(10):
                    frame(page, "beat", seconds=6)
        frame(page, "beat")
    play(code, devices)
    verify(device.record(code))
    assert "Traceback" not in server.log()


def test_no_dead_connection_is_handed_out(machine, database_url):
    server = machine("one")
    code, [device] = table(server.url, 1)
    with ThreadPoolExecutor(16) as threads:
        crowd = [at(server.url, device) for _ in range(16)]
        while len(sql(database_url, f"SELECT {OURS}")) < 5:
            list(threads.map(lambda phone: phone.get("/"), crowd))
        sql(database_url, f"SELECT pg_terminate_backend(pid, 5000) {OURS}")
        answers = threads.map(lambda phone: phone.get(f"/r/{code}/state.json"), crowd)
        assert {answer.status_code for answer in answers} == {200}


DJANGOS_CHECK = (
    "from django.conf import settings; settings.DATABASES['default']['CONN_HEALTH_CHECKS'] = True; "
    "from yahtzee_site.postgresql.base import DatabaseWrapper as W; del W.get_new_connection; "
)
AFTER_A_RESTART = """
from django.db import connection
import psycopg, os
{change}
connection.ensure_connection(); connection.close()
held = [connection.pool.getconn() for _ in range(8)]
pids = [one.info.backend_pid for one in held]
for one in held: connection.pool.putconn(one)
with psycopg.connect(os.environ["DATABASE_URL"]) as other:
    other.execute("SELECT pg_terminate_backend(pid, 5000) FROM unnest(%s) AS pid", [pids])
connection.cursor().execute("SELECT 1")
"""


@pytest.mark.parametrize(
    ("change", "fails"), [("", False), (DJANGOS_CHECK, True)], ids=["ours", "Django's"]
)
def test_the_first_move_after_a_restart_is_why_the_check_is_ours(
    tmp_path, database_url, change, fails
):
    """Django's pauses for longer after each dead connection, and runs out of time."""
    environment = {"DATABASE_URL": database_url, "YAHTZEE_DATA_DIR": str(tmp_path)}
    shell = (sys.executable, ROOT / "manage.py", "shell", "-v0", "-c")
    done = run(*shell, AFTER_A_RESTART.format(change=change), environment=environment)
    assert (bool(done.returncode), "couldn't get a connection" in done.stderr) == (fails, fails)


def test_nothing_waits_for_a_frozen_redis(machine, redis):
    server = machine("one")
    code, devices = table(server.url, 2)

    def counted():
        return redis.ask("INFO", "commandstats")["cmdstat_evalsha"]["calls"]

    before = counted()
    with frozen(redis):
        play(code, devices, until=lambda state: any(p["card"] for p in state["players"]))
        eventually(lambda: "each process counts" in server.log())
        guesser = Device(server.url)
        answers = [guesser.get("/r/BBBBBB/state.json").status_code for _ in range(41)]
        assert answers == [404] * 40 + [429]
    # Whatever had been sent to it, and waited for, would be carried out now.
    eventually(lambda: Device(server.url).get("/healthz").is_success)
    assert counted() == before
    eventually(lambda: Device(server.url).create() and counted() > before, every=0.5)
