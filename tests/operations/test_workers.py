"""`yahtzee serve --workers N`."""

import json
import os
import re
import signal
from contextlib import ExitStack, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from games.engine.record import verify
from tests.operations.helpers import at, waiting_to_move
from tests.support.device import frame, own_move, play_over_sockets, table
from tests.support.nights import Night
from tests.support.server import Server, eventually, has_ended

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no workers")


@pytest.fixture
def site(tmp_path, database_url, redis):
    environment = {"DATABASE_URL": database_url, "REDIS_URL": redis.url}
    with Server(tmp_path / "data", "--workers", "2", afresh=True, **environment) as server:
        wait_until_ready(server, 2)
        started = workers(server)
        yield server
    for orphan in started:
        with suppress(psutil.NoSuchProcess):
            orphan.kill()


def wait_until_ready(server, count):
    eventually(lambda: server.log().count("Worker is ready") == count, seconds=60)


def workers(server):
    return psutil.Process(server.process.pid).children()


def holder_of(phone, server):
    port = phone.local_address[1]
    [worker] = [
        worker
        for worker in workers(server)
        if any(link.raddr and link.raddr.port == port for link in worker.net_connections())
    ]
    return worker


def test_a_killed_worker_costs_no_move_and_is_replaced_ever_more_slowly(site):
    code, devices = table(site.url, 2)
    device, roll = waiting_to_move(code, devices)
    with device.room_socket(code) as phone:
        frame(phone)
        phone.send(json.dumps(roll))
        confirmed = frame(phone)["state"]
        [survivor] = set(workers(site)) - {victim := holder_of(phone, site)}
        victim.kill()
        with pytest.raises(ConnectionClosed):
            frame(phone)
    with device.room_socket(code) as phone:
        assert frame(phone)["state"] == confirmed

    [successor] = eventually(lambda: set(workers(site)) - {victim, survivor})
    successor.kill()
    wait_until_ready(site, 3)
    first_wait, second_wait = map(float, re.findall(r"another in ([\d.]+) s", site.log()))
    assert second_wait > first_wait

    survivor.kill()  # so that only a replacement can be serving
    with devices[0].room_socket(code) as first, devices[1].room_socket(code) as second:
        play_over_sockets([first, second])
    verify(at(site.url, device).record(code))

    wait_until_ready(site, 4)
    check_that_all_end_quietly(site, signal.SIGTERM)


@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_workers_end_quietly_with_their_parent(site, stop):
    check_that_all_end_quietly(site, getattr(signal, stop))


def check_that_all_end_quietly(site, stop):
    code, [device] = table(site.url, 1)
    started, log = workers(site), site.log()
    with device.room_socket(code):
        site.process.send_signal(stop)
        assert site.process.wait(30) == (-stop if stop == signal.SIGKILL else 0)
        eventually(lambda: all(map(has_ended, started)))
    assert site.log() == log


def test_a_class_game_is_thrown_once_for_phones_on_both_workers(site):
    night, names = Night(site.url), [f"Pupil {number}" for number in range(6)]
    for name in names:
        night.join(name)
    night.do("rounds/", dice="same", pauses="0")
    rooms = [(night.phones[name], night.table_of(name)) for name in names]
    with ExitStack() as stack:
        sockets = []
        for phone, code in rooms:
            wanted = workers(site)[len(sockets) % 2]
            while holder_of(socket := stack.enter_context(phone.room_socket(code)), site) != wanted:
                socket.close()
            sockets.append(socket)
        states = [frame(socket)["state"] for socket in sockets]
        for turn in range(1, 14):
            assert len({tuple(state["players"][0]["dice"]) for state in states}) == 1
            for socket, state in zip(sockets, states, strict=True):
                socket.send(json.dumps(own_move(state)))  # all at once, so that the last ones race
            for number, socket in enumerate(sockets):
                while len(states[number]["players"][0]["card"]) < turn:
                    states[number] = frame(socket)["state"]
    assert all(verify(phone.record(code)).finished for phone, code in rooms)
