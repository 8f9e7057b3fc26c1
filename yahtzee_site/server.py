"""Daphne, set up so that no client can make it hold more than a little."""

import gc
import sys
from collections.abc import Callable
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server

from games.limits import MAX_REQUEST_BYTES
from yahtzee_site.asgi import application

# Above the largest move, so that an oversized one can still be refused in words.
MAX_FRAME_BYTES = 64 * 1024


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Stops keeping a body at the limit. The application refuses it by its stated length."""

    received = 0

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received <= MAX_REQUEST_BYTES:
            super().handleContentChunk(data)


def run_server(endpoint: str, when_listening: Callable[[], None]) -> None:
    def ready() -> None:
        # A client must answer pings, and so read, however much it sends.
        server.ws_factory.setProtocolOptions(autoPingRestartOnAnyTraffic=False)
        build_protocol = server.http_factory.buildProtocol

        def build_bounded(address: object) -> Any:
            protocol = build_protocol(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        server.http_factory.buildProtocol = build_bounded
        gc.freeze()
        when_listening()

    server = Server(
        application,
        endpoints=[endpoint],
        ping_interval=20,
        ping_timeout=15,
        websocket_timeout=-1,
        # A thousand phones that come back at once wait their turn.
        websocket_connect_timeout=30,
        websocket_handshake_timeout=30,
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
        ready_callable=ready,
    )
    server.run()
    if server.abort_start:
        sys.exit(1)
