"""A client that floods, sends too much or stops reading harms only itself."""

import json
import socket
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode, Frame, Opcode

from games.common.limits import MAX_REQUEST_BYTES
from games.web.sockets import FLOODING
from tests.operations.helpers import altered_server, open_room_socket
from tests.support.device import Device, frame, play_over_sockets, table
from tests.support.server import Server, eventually

MEGABYTE = 1024 * 1024


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("rude") / "data") as running:
        yield running
    assert "Traceback" not in running.log()


def deaf_socket(server, code):
    """A watcher's socket, from which nothing is read after the handshake."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    open_room_socket(connection, server.url, code)
    return connection


@contextmanager
def flooding(connection, data):
    """Sends as fast as the server takes it. Gives the list of the sizes sent."""
    sent = []

    def flood():
        with suppress(OSError):
            while True:
                connection.sendall(data)
                sent.append(len(data))

    thread = threading.Thread(target=flood)
    thread.start()
    try:
        yield sent
    finally:
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)
        thread.join()
        connection.close()


@pytest.mark.parametrize(
    "one",
    [Frame(Opcode.PING, b"x" * 125), Frame(Opcode.TEXT, b"{}"), Frame(Opcode.TEXT, b"x" * 60_000)],
    ids=["pings", "short frames", "long frames"],
)
def test_a_table_plays_on_beside_a_flood(server, one):
    code, [device] = table(server.url, 1)
    memory = psutil.Process(server.process.pid).memory_info
    before = memory().rss
    data = one.serialize(mask=True)
    with flooding(deaf_socket(server, code), data * (1 + 60_000 // len(data))) as sent:
        eventually(lambda: sent)
        with device.room_socket(code) as phone:
            play_over_sockets([phone])
        assert memory().rss - before < 20 * MEGABYTE
    # Most of this lies in the system's buffers.
    assert sum(sent) < 20 * MEGABYTE


def test_a_flood_of_moves_is_told_to_slow_down_and_then_closed(server):
    code, [device] = table(server.url, 1)
    before, codes = device.state(code), set()
    with Device(server.url).room_socket(code) as phone, pytest.raises(ConnectionClosed) as closed:
        for _ in range(800):
            phone.send(json.dumps({"action": "pause"}))
        while True:
            codes.add(frame(phone, "error")["code"])
    assert codes == {"forbidden", "too_fast"} and closed.value.rcvd.code == FLOODING
    assert device.state(code) == before


def test_clients_that_never_read_are_dropped_whatever_they_send(tmp_path):
    def is_dropped(connection, sent):
        try:
            if sent:
                connection.sendall(sent.serialize(mask=True))
        except ConnectionError:
            return True
        return connection.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)

    impatient = (
        "from yahtzee_site.serving import connections; server.CHECK_SECONDS = 1; "
        "connections.PING_EVERY = connections.PONG_WITHIN = 3"
    )
    with altered_server(tmp_path / "data", impatient) as server, ExitStack() as sockets:
        code, [device] = table(server.url, 1)
        phone = sockets.enter_context(device.room_socket(code))
        sent = [None, Frame(Opcode.TEXT, b"{}"), Frame(Opcode.PONG, bytes(8))]
        deaf = {sockets.enter_context(deaf_socket(server, code)): one for one in sent}

        def all_are_dropped():
            for connection, one in list(deaf.items()):
                if is_dropped(connection, one):
                    del deaf[connection]
            return not deaf

        eventually(all_are_dropped, seconds=30, every=0.2)
        play_over_sockets([phone])


def test_an_oversized_frame(server):
    code, [device] = table(server.url, 1)
    with device.room_socket(code) as phone:
        phone.send(" " * 10_000)
        assert frame(phone, "error")["code"] == "too_large"
        with pytest.raises(ConnectionClosed) as closed:
            phone.send(" " * 100_000)
            frame(phone, "error")
    assert closed.value.rcvd.code == CloseCode.MESSAGE_TOO_BIG


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body(server, chunked):
    device = Device(server.url)
    body = b"name=" + b"x" * MAX_REQUEST_BYTES
    response = device.post("/rooms/", content=iter([body]) if chunked else body)
    assert response.status_code == 413 and "too large" in response.text


def test_a_phone_that_hangs_up_on_a_page_leaves_no_traceback(tmp_path):
    slow = (
        "import time; from games.state import store; current = store.current; "
        "store.current = lambda code: time.sleep(0.02) or current(code)"
    )
    with altered_server(tmp_path / "data", slow) as server:
        for milliseconds in range(35):
            with socket.create_connection(("127.0.0.1", server.port)) as phone:
                phone.sendall(b"GET /r/BBBBBB/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
                time.sleep(milliseconds / 1000)
        assert Device(server.url).get("/r/BBBBBB/").status_code == 404
    assert "Traceback" not in server.log()
