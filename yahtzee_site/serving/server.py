"""Daphne, set up for many sockets."""

import asyncio
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.server import Server, reactor
from django.core.exceptions import RequestAborted
from django.http import Http404
from twisted.internet.task import LoopingCall

from games.background.clock import clock
from games.common import Refused
from yahtzee_site.asgi import application
from yahtzee_site.serving import crowding
from yahtzee_site.serving.collector import Collector
from yahtzee_site.serving.connections import BoundedRequest, BoundedSocket, drained

BACKLOG = 2048
# Above the largest move, so that an oversized one can still be refused in words.
MAX_FRAME_BYTES = 64 * 1024
CHECK_SECONDS = 5
CHECKED_AT_ONCE = 200
LAST_REQUESTS_SECONDS = 3


class CalmServer(Server):  # type: ignore[misc]
    """Spends less on a quiet socket. Daphne would check each every second, and again every two."""

    def application_checker(self) -> None:
        """Daphne has already waited a second when it calls this."""
        reactor.callLater(CHECK_SECONDS - 1, super().application_checker)

    def timeout_checker(self) -> None:
        """A few at a time, so that no move waits for all of them."""
        everyone = list(self.connections)
        for first in range(0, len(everyone), CHECKED_AT_ONCE):
            some = everyone[first : first + CHECKED_AT_ONCE]
            reactor.callLater(CHECK_SECONDS * first / len(everyone), _check, some)
        reactor.callLater(CHECK_SECONDS, self.timeout_checker)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Daphne would take a download as fast as it is read from the disk, and hold all of it."""
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await drained(protocol)


def _check(connections: list[Any]) -> None:
    for connection in connections:
        connection.check_timeouts()


def run_server(listener: socket.socket, when_listening: Callable[[], None]) -> None:
    """Serves until SIGTERM or Ctrl+C."""

    def ready() -> None:
        _bound_clients(server)
        asyncio.get_event_loop().set_exception_handler(_log_unless_hung_up)
        if sys.platform == "win32":
            listener.close()  # there Twisted cannot adopt a socket
            crowding.listen(host, port, BACKLOG, server.http_factory)
        else:
            listener.setblocking(False)
            reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        reactor.callLater(0, clock.start)
        LoopingCall(Collector().collect_if_due).start(CHECK_SECONDS)
        # Only now are the signals Twisted's to handle.
        reactor.callWhenRunning(when_listening)

    host, port = listener.getsockname()[:2]
    server = CalmServer(
        application,
        endpoints=["opened by `ready`"],  # Daphne insists on one
        websocket_timeout=-1,
        # A thousand phones that come back at once wait their turn.
        websocket_connect_timeout=30,
        websocket_handshake_timeout=30,
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
        ready_callable=ready,
    )
    server.endpoints = []
    _allow_many_sockets()
    # By the time of day, setting the clock would fire every timeout, or hold up every ping.
    reactor.seconds = time.monotonic
    server.run()
    _finish_requests()


def _finish_requests() -> None:
    """Daphne stops the event loop at once. But a request's thread needs it in order to end, and
    Python's exit waits for that thread. So the loop runs on, and for the slowest in the background.
    """
    clock.stop()
    loop = asyncio.get_event_loop()
    if unfinished := asyncio.all_tasks(loop):
        loop.run_until_complete(asyncio.wait(unfinished, timeout=LAST_REQUESTS_SECONDS))
    threading.Thread(target=loop.run_forever, daemon=True).start()


def _log_unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A request that is cut off leaves behind Django's task that listens for a hang-up. Since
    Python 3.14 its thread's cancelling is reported too, and a refusal that nobody waited for."""
    no_news = (RequestAborted, asyncio.CancelledError, Refused, Http404)
    if not isinstance(context.get("exception"), no_news):
        loop.default_exception_handler(context)


def _bound_clients(server: Server) -> None:
    server.ws_factory.protocol = BoundedSocket
    server.ws_factory.setProtocolOptions(failByDrop=False)  # say why, with a close code
    build_protocol = server.http_factory.buildProtocol

    def build_bounded(address: object) -> Any:
        protocol = build_protocol(address)
        protocol.requestFactory = BoundedRequest
        return protocol

    server.http_factory.buildProtocol = build_bounded


def _allow_many_sockets() -> None:
    """A process starts with leave to open 1,024 files on Linux and 256 on macOS."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if most == resource.RLIM_INFINITY else most
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
