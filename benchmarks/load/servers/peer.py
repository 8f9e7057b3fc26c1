"""The peer: boardgame.io with its flat-file store, spoken to as its own client does."""

import json
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from websockets.asyncio.client import ClientConnection

from benchmarks.load import script
from benchmarks.load.process import CACHE, HOST, Process
from benchmarks.load.script import Tap
from benchmarks.load.servers.base import Server
from benchmarks.load.table import PLAYERS, Table, open_socket

SOURCE = Path(__file__).with_name("boardgame")
INSTALLED = CACHE / "boardgame"
# Socket.IO's packets, in the namespace of the game.
JOIN, EVENT, PING, PONG = "40/dice,", "42/dice,", b"2", "3"


def install() -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise SystemExit("The peer, boardgame.io, needs Node.js and npm.")
    shutil.copytree(SOURCE, INSTALLED, dirs_exist_ok=True)
    options = ["--silent", "--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts"]
    subprocess.run([npm, "install", "--prefer-offline", *options], cwd=INSTALLED, check=True)


class PeerTable(Table):
    def __init__(self, address: str, match: str, credentials: Sequence[str], number: int) -> None:
        super().__init__(PLAYERS, script.game(number, PLAYERS))
        self._url = f"ws://{address}/socket.io/?EIO=4&transport=websocket"
        self._match, self._credentials = match, credentials
        self._state_id = -1

    async def enter(self, seat: int) -> ClientConnection:
        socket = await open_socket(self._url)
        await socket.recv()
        await socket.send(JOIN)
        await socket.recv()
        sync = ["sync", self._match, str(seat), self._credentials[seat], PLAYERS]
        await socket.send(EVENT + json.dumps(sync))
        await socket.recv()
        return socket

    def message(self, tap: Tap) -> str:
        self._state_id += 1
        move = {
            "type": tap.action,
            "args": [tap.box or tap.held],
            "playerID": str(tap.seat),
            "credentials": self._credentials[tap.seat],
        }
        action = {"type": "MAKE_MOVE", "payload": move}
        return EVENT + json.dumps(["update", action, self._state_id, self._match, str(tap.seat)])

    async def is_update(self, socket: ClientConnection, frame: bytes) -> bool:
        if frame == PING:
            await socket.send(PONG)
        # A refused move is answered by nothing, or by an update that has not moved on.
        return b'"_stateID":%d' % (self._state_id + 1) in frame and b'["update"' in frame[:20]


class Peer(Server[PeerTable]):
    name = "boardgame.io"

    def command(self, folder: Path) -> Process:
        install()
        command = ["node", str(INSTALLED / "server.js"), HOST, "{port}", str(folder)]
        return Process(command, {"NODE_ENV": "production"})

    async def new_table(self, number: int) -> PeerTable:
        created = await self.http.post("/games/dice/create", json={"numPlayers": PLAYERS})
        match, credentials = created.json()["matchID"], []
        for seat in range(PLAYERS):
            who = {"playerID": str(seat), "playerName": f"Mängija {seat}"}
            joined = await self.http.post(f"/games/dice/{match}/join", json=who)
            credentials.append(joined.json()["playerCredentials"])
        return PeerTable(self.process.address, match, credentials, number)
