"""Daphne, set up so that no client can make it hold more than a little."""

import gc
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server, reactor
from daphne.ws_protocol import WebSocketProtocol

from games.clock import clock
from games.limits import MAX_REQUEST_BYTES
from yahtzee_site.asgi import application

BACKLOG = 2048
# Above the largest move, so that an oversized one can still be refused in words.
MAX_FRAME_BYTES = 64 * 1024
# What is read from one socket. Parsing a frame costs much the same however short it is.
BYTES_PER_SECOND = 256 * 1024
BYTES_CHARGED_PER_FRAME = 256
PING_SECONDS, PONG_SECONDS = 20, 15
# On Windows, Python waits on at most 512 sockets, and one more would stop the event loop.
MOST_SOCKETS_ON_WINDOWS = 500


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Stops keeping a body at the limit. The application refuses it by its length."""

    received = 0

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)  # Django does, off the event loop

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received <= MAX_REQUEST_BYTES:
            super().handleContentChunk(data)
        else:  # a chunked body states no length
            self.requestHeaders.setRawHeaders("Content-Length", [str(self.received)])


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Reads a flood slowly, and drops a client that does not read."""

    charged = 0

    def onFrameBegin(self) -> None:
        self.charged += BYTES_CHARGED_PER_FRAME
        super().onFrameBegin()

    def dataReceived(self, data: bytes) -> None:
        super().dataReceived(data)
        self.charged += len(data)
        if self.charged > BYTES_PER_SECOND:
            self.transport.pauseProducing()
            reactor.callLater(self.charged / BYTES_PER_SECOND, self.transport.resumeProducing)
            self.charged = 0

    def sendMessage(self, *message: Any) -> None:
        """Autobahn would hold a big night's console to the limit that is meant for moves."""
        self.maxMessagePayloadSize = 0
        try:
            super().sendMessage(*message)
        finally:
            self.maxMessagePayloadSize = MAX_FRAME_BYTES

    def sendData(self, data: bytes, *options: Any) -> None:
        """Write at once if nothing is waiting. Twisted would first go round the event loop to ask
        whether it may, which costs more than the writing."""
        if self.state == self.STATE_OPEN and self.transport not in reactor.getWriters():
            sent = self.transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            super().sendData(data, *options)

    def check_timeouts(self) -> None:
        """Daphne calls this every two seconds."""
        self.charged = 0
        super().check_timeouts()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        # Daphne puts off its ping at each message, but only a pong shows that the client reads.
        last_ping: float = self.last_ping
        super().onMessage(payload, isBinary)
        self.last_ping: float = last_ping


def run_server(listener: socket.socket, when_listening: Callable[[], None]) -> None:
    """Serves until SIGTERM or Ctrl+C."""

    def ready() -> None:
        _bound_clients(server)
        if not server.endpoints:
            listener.setblocking(False)
            reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        reactor.callLater(0, clock.start)
        # Only now are the signals Twisted's to handle.
        reactor.callWhenRunning(when_listening)
        # A full collection walks every socket's objects, so let short-lived ones die before it.
        gc.freeze()
        gc.set_threshold(20_000, 3, 3)

    host, port = listener.getsockname()[:2]
    interface = host.replace(":", r"\:")
    server = Server(
        application,
        endpoints=[f"tcp:{port}:interface={interface}:backlog={BACKLOG}"],
        ping_interval=PING_SECONDS,
        ping_timeout=PONG_SECONDS,
        websocket_timeout=-1,
        # A thousand phones that come back at once wait their turn.
        websocket_connect_timeout=30,
        websocket_handshake_timeout=30,
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
        ready_callable=ready,
    )
    if sys.platform == "win32":
        listener.close()  # there Twisted cannot adopt a socket, and opens the port again
    else:
        server.endpoints = []
    _allow_many_sockets()
    server.run()
    if server.abort_start:
        sys.exit(1)


def _bound_clients(server: Server) -> None:
    server.ws_factory.protocol = BoundedSocket
    server.ws_factory.setProtocolOptions(autoPingRestartOnAnyTraffic=False)
    build_protocol = server.http_factory.buildProtocol

    def build_bounded(address: object) -> Any:
        if sys.platform == "win32" and _sockets_in_use() >= MOST_SOCKETS_ON_WINDOWS:
            return None  # Twisted hangs up, and the page tries again
        protocol = build_protocol(address)
        protocol.requestFactory = BoundedRequest
        return protocol

    server.http_factory.buildProtocol = build_bounded


def _sockets_in_use() -> int:
    return len({*reactor.getReaders(), *reactor.getWriters()})


def _allow_many_sockets() -> None:
    """A process starts with leave to open 1,024 files on Linux and 256 on macOS."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if most == resource.RLIM_INFINITY else most
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
