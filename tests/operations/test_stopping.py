"""`yahtzee serve` ends when it is told to, whatever it is in the middle of."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.operations.helpers import altered_server, query
from tests.support.device import Device, frame, table
from tests.support.server import Server, eventually

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "data", afresh=True) as running:
        yield running


def stop_amid_requests(server):
    served = []

    def browse():
        device = Device(server.url)
        with suppress(httpx.TransportError):
            while True:
                served.append(device.get("/"))

    with ThreadPoolExecutor(8) as browsers:
        for _ in range(8):
            browsers.submit(browse)
        try:
            eventually(lambda: len(served) > 40)
        finally:
            server.process.terminate()
    return server.process.wait(30)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_stopping_is_quiet(own_server, stop):
    code, [device] = table(own_server.url, 1)
    greeting = own_server.log()
    with device.room_socket(code) as phone:
        frame(phone)
        own_server.process.send_signal(stop)
        assert own_server.process.wait(30) == 0
    assert own_server.log() == greeting
    assert query(own_server.data_dir / "games.db", "SELECT code FROM games_room") == [(code,)]


def test_it_stops_quietly_while_pages_are_being_made(own_server):
    greeting = own_server.log()
    assert stop_amid_requests(own_server) == 0
    assert own_server.log() == greeting


def test_it_stops_even_if_a_request_outlasts_the_wait(tmp_path):
    no_wait = "server.LAST_REQUESTS_SECONDS = 0"
    with altered_server(tmp_path / "data", no_wait, afresh=True) as server:
        assert stop_amid_requests(server) == 0
