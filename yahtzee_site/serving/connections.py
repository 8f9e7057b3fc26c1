"""Daphne's connections, bounded so that no client can make it hold more than a little."""

import os
import socket
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from autobahn.websocket.protocol import PreparedMessage
from daphne.http_protocol import WebRequest
from daphne.server import reactor
from daphne.ws_protocol import WebSocketProtocol

from games.common.limits import MAX_REQUEST_BYTES

# What is read from one socket. Parsing a frame costs much the same however short it is.
BYTES_PER_SECOND = 256 * 1024
BYTES_CHARGED_PER_FRAME = 256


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

    def process(self) -> None:
        super().process()
        if self.transport is None:  # it has become a socket, and Daphne will never finish it
            self.channel.requests.remove(self)


class Shortcut:
    """Writes a heartbeat past ASGI, Autobahn and Twisted, which together double its cost."""

    __slots__ = ("_send_rest", "socket")

    def __init__(self, send_rest: Callable[[bytes], None]) -> None:
        self._send_rest = send_rest
        self.socket: socket.socket | None = None
        """Only while it is open and has nothing waiting to be written."""

    def write(self, text: str) -> bool:
        if self.socket is None:
            return False
        frame = _common_frame(text)
        try:
            sent = self.socket.send(frame)
        except OSError:
            return False
        if sent < len(frame):
            self.socket = None
            self._send_rest(frame[sent:])
        return True


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Reads a flood slowly, and drops a client that does not read."""

    charged = 0
    pinged_at = 0.0
    awaited_pong: bytes | None = None

    def connectionMade(self) -> None:
        # Nothing that a closed socket holds may refer back to it, or only a full collection would
        # free it. Autobahn makes it the result of its own `is_closed`.
        self.is_closed.addCallback(lambda protocol: None)
        self.shortcut = Shortcut(self.transport.write)
        self.pinged_at = time.monotonic()
        super().connectionMade()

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

    def check_timeouts(self) -> None:
        """Called every few seconds. Daphne's own pings cost a timer each, and any message puts them
        off, though only a pong shows that the client reads."""
        self.charged = 0
        waited = time.monotonic() - self.pinged_at
        if self.state != self.STATE_OPEN:
            super().check_timeouts()
        elif self.awaited_pong and waited > self.server.ping_timeout:
            self.onAutoPingTimeout()
        elif not self.awaited_pong and waited > self.server.ping_interval:
            self.pinged_at, self.awaited_pong = time.monotonic(), os.urandom(8)
            self.sendPing(self.awaited_pong)

    def onPong(self, payload: bytes) -> None:
        if payload == self.awaited_pong:
            self.awaited_pong = None

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Autobahn's way would hold a big night's console to the limit that is meant for moves."""
        if self.state == self.STATE_OPEN:
            self.sendData(_frame(content if binary else content.encode(), binary))

    def sendData(self, data: bytes, *options: Any) -> None:
        """Write at once if nothing is waiting. Twisted would first go round the event loop to ask
        whether it may, which costs more than the writing."""
        if self.state == self.STATE_OPEN and self.transport not in reactor.getWriters():
            sent = self.transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        self.shortcut.socket = None if data else self.transport.getHandle()
        if data:
            super().sendData(data, *options)

    def sendCloseFrame(self, *args: Any, **options: Any) -> None:
        super().sendCloseFrame(*args, **options)
        self.shortcut.socket = None


def _frame(payload: bytes, binary: bool = False) -> bytes:
    return bytes(PreparedMessage(payload, binary, applyMask=False, doNotCompress=True).payloadHybi)


@lru_cache(maxsize=1024)
def _common_frame(text: str) -> bytes:
    return _frame(text.encode())
