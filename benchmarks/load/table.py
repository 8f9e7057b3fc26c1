"""The phones of one room, whichever server they are on."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from benchmarks.load.script import Tap

PLAYERS = 4
PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Outcome:
    action: str
    seconds: float
    """From the tap until the room's last phone has the update."""
    size: int
    """The update's bytes, for the phone that got the most."""


async def open_socket(url: str, headers: Mapping[str, str] | None = None) -> ClientConnection:
    """Like a browser's, it answers pings and sends none."""
    return await connect(
        url,
        additional_headers=headers,
        proxy=None,
        ping_interval=None,
        open_timeout=PATIENCE_SECONDS,
        max_size=None,
    )


class Table(ABC):
    def __init__(self, players: int, taps: Iterator[Tap]) -> None:
        self.players = players
        self.taps = taps
        self.received_bytes = 0
        self._sockets: dict[int, ClientConnection] = {}
        self._readers: list[asyncio.Task[None]] = []
        self._sizes: list[int] = []
        self._all_told: asyncio.Future[float] | None = None

    @abstractmethod
    async def enter(self, seat: int) -> ClientConnection:
        """A socket for the seat, which has had the room's state."""

    @abstractmethod
    def message(self, tap: Tap) -> str: ...

    @abstractmethod
    async def is_update(self, socket: ClientConnection, frame: bytes) -> bool:
        """Raises if the frame is a refusal."""

    async def connect(self, seats: Sequence[int] = ()) -> None:
        """By default every seat."""
        seats = seats or range(self.players)
        sockets = await asyncio.gather(*map(self.enter, seats))
        self._sockets.update(zip(seats, sockets, strict=True))
        self._readers += [asyncio.create_task(self._read(socket)) for socket in sockets]

    async def close(self) -> None:
        await asyncio.gather(*(s.close() for s in self._sockets.values()), *self._readers)

    async def play(self, tap: Tap) -> Outcome:
        self._sizes, self._all_told = [], asyncio.get_running_loop().create_future()
        tapped_at = time.perf_counter()
        await self._sockets[tap.seat].send(self.message(tap))
        async with asyncio.timeout(PATIENCE_SECONDS):
            return Outcome(tap.action, await self._all_told - tapped_at, max(self._sizes))

    async def _read(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                frame = await socket.recv(decode=False)
                self.received_bytes += len(frame)
                if await self.is_update(socket, frame):
                    self._sizes.append(len(frame))
                    if self._all_told and len(self._sizes) == self.players:
                        self._all_told.set_result(time.perf_counter())
