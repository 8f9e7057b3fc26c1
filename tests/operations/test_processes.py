"""Two server processes on one PostgreSQL and one Redis, with a room's players split between."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import httpx
import pytest

from games.common.labels import SIGNS
from games.common.limits import REACTIONS
from games.engine.record import verify
from tests.operations.helpers import at, waiting_to_move
from tests.support.device import Device, frame, own_move, play, play_over_sockets, table, update_to
from tests.support.server import Server, eventually
from tests.support.services import fresh_database, sql
from tools.services import PASSWORD

CONNECTIONS = 3
SIGN = next(iter(SIGNS))


@pytest.fixture(scope="module")
def shared_url(postgres):
    return fresh_database(postgres.url)


@pytest.fixture(scope="module")
def servers(tmp_path_factory, shared_url, redis):
    folder = tmp_path_factory.mktemp("machines")
    environment = {
        "DATABASE_URL": shared_url,
        "REDIS_URL": redis.url,
        "YAHTZEE_DB_CONNECTIONS": str(CONNECTIONS),
    }
    with Server(folder / "a", **environment) as one, Server(folder / "b", **environment) as other:
        yield one, other
    for server in (one, other):
        assert "Traceback" not in server.log() and PASSWORD not in server.log()


def split_table(servers, **options):
    code, [host, guest] = table(servers[0].url, 2, **options)
    return code, [host, at(servers[1].url, guest)]


def failing(server):
    response = httpx.get(f"{server.url}/healthz", trust_env=False, verify=False, timeout=30)
    assert response.status_code == (503 if response.json()["failing"] else 200)
    return response.json()["failing"]


@contextmanager
def outage(service, servers):
    service.stop()
    try:
        yield
    finally:
        service.start()
    eventually(lambda: not any(failing(server) for server in servers))


def react(device, code):
    return device.send(code, action="react", player=device.me(code)["id"], sign=SIGN)


def reaction_crosses(device, code, phone):
    """Reactions are not stored, so only Redis can have carried one."""
    react(device, code)
    with suppress(TimeoutError):
        return frame(phone, "reaction", seconds=1)["sign"] == SIGN


def test_each_sees_the_others_moves_and_reactions(servers):
    code, [host, guest] = split_table(servers)
    with host.room_socket(code) as first, guest.room_socket(code) as second:
        play_over_sockets([first, second])
        eventually(lambda: reaction_crosses(host, code, second))
    verify(guest.record(code))


def test_the_other_process_does_not_read_the_room_again_for_a_move(servers, postgres):
    def readings():
        return postgres.log().count('FROM "games_scorecell"')

    code, [host, guest] = split_table(servers)
    sql(postgres.url, "ALTER SYSTEM SET log_statement = 'all'")
    sql(postgres.url, "SELECT pg_reload_conf()")
    try:
        with host.room_socket(code) as first, guest.room_socket(code) as second:
            eventually(lambda: reaction_crosses(host, code, second))
            eventually(lambda: reaction_crosses(guest, code, first))
            before = readings()
            for phone in (first, second):
                phone.send(json.dumps({"action": "sync"}))
            moves = sum(player["step"] for player in play_over_sockets([first, second])["players"])
    finally:
        sql(postgres.url, "ALTER SYSTEM RESET log_statement")
        sql(postgres.url, "SELECT pg_reload_conf()")
    # The game's end is read, and a sweep may find a move in the moment before it is carried.
    assert moves >= 52 and 1 <= readings() - before <= 10


def test_presence_is_shared(servers, shared_url):
    code, [host, guest] = split_table(servers)
    [guest_id] = guest.state(code)["you"]

    def away():
        # Time passes: whoever is not seen again is away.
        sql(shared_url, "UPDATE games_presence SET left_at = left_at - interval '11 s'")
        return host.get(f"/r/{code}/update.json").json()["away"]

    eventually(lambda: away() == [guest_id], every=0.5)
    with host.room_socket(code) as first:
        while frame(first, "presence")["away"] != [guest_id]:
            away()
        with guest.room_socket(code):
            # This process may sweep, and say the same again, before the other has stored the guest.
            assert any(frame(first, "presence")["away"] == [] for _ in range(2))


def test_a_limit_counts_both_processes(servers):
    def last_answer_in_one_window():
        code, [host, _] = split_table(servers)
        there = at(servers[1].url, host)
        for _ in range(REACTIONS.most):
            react(host, code).raise_for_status()
        return react(there, code).status_code

    # A window may end between the two, but not twice running.
    assert 429 in (last_answer_in_one_window() for _ in range(2))


def test_the_same_move_at_both_processes_is_made_once(servers):
    code, [device] = table(servers[0].url, 1)
    both = [device, at(servers[1].url, device)]
    with ThreadPoolExecutor() as threads:
        for _ in range(12):
            move = own_move(device.state(code))
            answers = [threads.submit(phone.send, code, **move) for phone in both]
            assert sorted(answer.result().status_code for answer in answers) == [200, 409]


def test_each_deadline_fires_once(servers, shared_url):
    tables = [table(servers[0].url, 2) for _ in range(8)]
    versions = {
        code: devices[0].move(code, action="set_options", turn_seconds=600)["version"] + 1
        for code, devices in tables
    }
    with ExitStack() as sockets:
        # A process lets a timer run out only in a room that it hears from.
        for code, [host, guest] in tables:
            for device in (host, at(servers[1].url, guest)):
                frame(sockets.enter_context(device.room_socket(code)))
        # Every timer runs out in the same instant, so that the two clocks race for them.
        sql(
            shared_url,
            "WITH timers AS (UPDATE games_player SET due_at = now() WHERE due_at IS NOT NULL) "
            "UPDATE games_room SET deadline = now(), version = version + 1 WHERE code = ANY(%s)",
            list(versions),
        )
        eventually(lambda: not sql(shared_url, "SELECT FROM games_room WHERE deadline <= now()"))
    for code, devices in tables:
        state = devices[0].state(code)
        first, second = state["players"]
        assert (len(first["card"]), second["step"]) == (1, 0)
        assert state["version"] == versions[code] + first["step"]


def test_a_bot_makes_each_move_once_and_both_processes_show_it(servers):
    host = Device(servers[0].url)
    code = host.create(pace="together")
    host.move(code, action="add_bot", level="easy")
    with Device(servers[1].url).room_socket(code) as there, host.room_socket(code) as here:
        started = host.move(code, action="start")
        for phone in (here, there):
            state = update_to(phone, started["version"])
            while not any(player["card"] for player in state["players"]):
                state = frame(phone, "update", seconds=30)["state"]
            assert sum(p["step"] for p in state["players"]) == state["version"] - started["version"]


def test_a_club_night_with_the_teacher_on_one_process_and_pupils_on_both(servers):
    teacher = Device(servers[0].url)
    club = teacher.post("/clubs/", {"name": "Dice"}).headers["Location"]
    night = teacher.post(f"{club}nights/").headers["Location"].removesuffix("host/")
    pupils = [Device(servers[number % 2].url) for number in range(3)]
    teacher_there = at(servers[1].url, teacher)

    def state(device):
        return device.get(f"{night}state.json").raise_for_status().json()

    with ExitStack() as sockets:
        projector = sockets.enter_context(teacher_there.socket(f"/ws{night}screen/"))
        for name, pupil in zip(("Anu", "Tõnu", "Mari"), pupils, strict=True):
            assert pupil.post(f"{night}join/", {"name": name}).is_redirect
            sockets.enter_context(pupil.socket(f"/ws{night}"))
        while "Mari" not in json.dumps(frame(projector)):
            pass

        # Tõnu has been seen by the other process alone.
        assert teacher.post(f"{night}rounds/").is_redirect
        [code] = {state(pupil)["your_table"] for pupil in pupils}
        phones = [sockets.enter_context(pupil.room_socket(code)) for pupil in pupils]
        players = play_over_sockets(phones)["players"]

    assert state(teacher) == state(teacher_there)
    assert state(teacher)["tables"] == [{"room": code, "finished": True}]
    standings = state(teacher)["standings"]
    assert {row["name"] for row in standings} == {"Anu", "Tõnu", "Mari"}
    assert standings[0]["name"] in [player["name"] for player in players if player["place"] == 1]


def test_connections_stay_bounded_under_a_crowd(servers, shared_url, redis):
    code, _ = table(servers[0].url, 1)
    opened = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
    redis_before = redis.ask("INFO", "stats")["total_connections_received"]

    def visit(number):
        server = servers[number % 2]
        with socket.create_connection(("127.0.0.1", server.port)) as impatient:
            impatient.sendall(f"GET /r/{code}/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        client.get(f"{server.url}/r/{code}/state.json").raise_for_status()
        client.get(f"{server.url}/healthz").raise_for_status()

    with httpx.Client(trust_env=False, timeout=30) as client, ThreadPoolExecutor(24) as threads:
        list(threads.map(visit, range(120)))
    [(count,)] = sql(shared_url, f"{opened} AND application_name = 'yahtzee'")
    assert 2 <= count <= 2 * CONNECTIONS
    assert redis.ask("INFO", "stats")["total_connections_received"] - redis_before < 100


def test_the_game_goes_on_through_a_restart_of_redis(servers, redis):
    code, devices = split_table(servers)
    later_code, [later_host, later_guest] = split_table(servers)
    with ExitStack() as sockets:
        phones = [sockets.enter_context(device.room_socket(code)) for device in devices]
        eventually(lambda: reaction_crosses(devices[0], code, phones[1]))
        with outage(redis, servers):
            assert [failing(server) for server in servers] == [["redis"], ["redis"]]
            opened_meanwhile = sockets.enter_context(later_guest.room_socket(later_code))
            device, move = waiting_to_move(code, devices)
            confirmed = device.move(code, **move)
            for phone in phones:
                assert update_to(phone, confirmed["version"])["players"] == confirmed["players"]
        eventually(lambda: reaction_crosses(devices[0], code, phones[1]), seconds=40)
        eventually(lambda: reaction_crosses(later_host, later_code, opened_meanwhile), seconds=40)
    assert any("Redis is away" in server.log() for server in servers)


def test_a_crash_of_postgresql_loses_no_confirmed_move(servers, postgres):
    code, devices = split_table(servers)
    device, roll = waiting_to_move(code, devices)
    with devices[0].room_socket(code) as first, devices[1].room_socket(code) as second:
        confirmed = device.move(code, **roll)
        score = own_move(confirmed)
        with outage(postgres, servers), ThreadPoolExecutor() as threads:
            health = threads.map(failing, servers)
            refused = threads.submit(device.send, code, **score)
            (first if device is devices[0] else second).send(json.dumps(score))
            error = frame(first if device is devices[0] else second, "error", seconds=60)
            assert error["code"] == refused.result().json()["code"] == "unavailable"
            assert list(health) == [["database"], ["database"]]
        assert device.state(code) == confirmed
        after = device.move(code, **score)
        for phone in (first, second):
            assert update_to(phone, after["version"])["players"] == after["players"]
    play(code, devices)
    verify(device.record(code))
