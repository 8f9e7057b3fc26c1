"""A socket that is over is freed at once, without waiting for the garbage collector."""

import socket

import pytest
from websockets.exceptions import InvalidStatus

from tests.operations.helpers import altered_server
from tests.support.device import frame, table
from tests.support.server import eventually

TELL_WHAT_IS_FREED = (
    "import gc; gc.disable(); "
    "server.BoundedSocket.__del__ = lambda self: print('socket', self.path, flush=True); "
    "server.BoundedRequest.__del__ = lambda self: print('request', self.path, flush=True)"
)


def test_closed_cut_and_refused_sockets_are_all_freed(tmp_path):
    with altered_server(tmp_path / "data", TELL_WHAT_IS_FREED) as server:
        code, [device] = table(server.url, 1)
        with device.socket(f"/ws/r/{code}/?beats=on") as closed:
            frame(closed)
        with device.socket(f"/ws/r/{code}/?beats=on") as cut:
            frame(cut)
            cut.socket.shutdown(socket.SHUT_RDWR)
        with pytest.raises(InvalidStatus), device.socket("/ws/r/nowhere/"):
            pass

        eventually(lambda: server.log().count("socket b'/ws/") == 3)
        eventually(lambda: server.log().count("request b'/ws/") == 3)
