"""The branches that only Windows takes, forced here. They are no proof that it runs there."""

import socket
import sys
from contextlib import ExitStack, suppress

import httpx
import pytest

from tests.operations.helpers import altered_server
from tests.support.device import play_over_sockets, table
from tests.support.server import eventually

AS_ON_WINDOWS = (
    "import types; server.sys = types.SimpleNamespace(platform='win32'); "
    "server.MOST_SOCKETS_ON_WINDOWS = 20"
)


def is_served(server):
    with suppress(httpx.TransportError):
        return httpx.get(f"{server.url}/healthz", trust_env=False, verify=False).is_success
    return False


def test_a_game_goes_on_while_sockets_past_the_limit_are_turned_away(tmp_path):
    with altered_server(tmp_path / "data", AS_ON_WINDOWS) as server:
        code, [device] = table(server.url, 1)
        with device.room_socket(code) as phone, ExitStack() as crowd:
            for _ in range(30):
                crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            assert not is_served(server)
            play_over_sockets([phone])
        eventually(lambda: is_served(server))
    assert "Traceback" not in server.log()


def test_workers_are_refused(monkeypatch):
    from yahtzee_site.serving.serve import CannotRun, serve

    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(CannotRun, match="Windows can run only one worker"):
        serve("127.0.0.1", 0, workers=2)
