"""The floor: Daphne passing each message to the room's sockets, with no game and no storage."""

import json
import sys
from collections import defaultdict
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.load import script
from benchmarks.load.process import HOST, Process
from benchmarks.load.script import Tap
from benchmarks.load.servers.base import Server
from benchmarks.load.table import PLAYERS, Table, open_socket

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]

_rooms: defaultdict[str, list[Send]] = defaultdict(list)


async def application(
    scope: Message, receive: Callable[[], Awaitable[Message]], send: Send
) -> None:
    await receive()
    if scope["type"] == "http":
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": b'{"type":"beat","version":1}'})
        return
    await send({"type": "websocket.accept"})
    room = _rooms[scope["path"]]
    room.append(send)
    while (message := await receive())["type"] == "websocket.receive":
        for tell in room:
            await tell({"type": "websocket.send", "text": message["text"]})
    room.remove(send)


class FloorTable(Table):
    def __init__(self, address: str, number: int) -> None:
        super().__init__(PLAYERS, script.game(number, PLAYERS))
        self._url = f"ws://{address}/{number}"

    async def enter(self, seat: int) -> ClientConnection:
        return await open_socket(self._url)

    def message(self, tap: Tap) -> str:
        return json.dumps(vars(tap))

    async def is_update(self, socket: ClientConnection, frame: bytes) -> bool:
        return True


class Floor(Server[FloorTable]):
    name = "bare Daphne"

    def command(self, folder: Path) -> Process:
        options = ["--bind", HOST, "--port", "{port}", "--verbosity", "0"]
        return Process([sys.executable, "-m", "daphne", *options, f"{__name__}:application"], {})

    async def new_table(self, number: int) -> FloorTable:
        return FloorTable(self.process.address, number)
