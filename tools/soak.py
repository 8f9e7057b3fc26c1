"""`python -m tools.soak`: whole games through lost sockets, repeated moves and killed servers.

It passes when every record verifies, holds each move that a phone was shown, and holds no move
that a phone did not mean to make.
"""

import argparse
import asyncio
import json
import os
import random
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from games.engine.paces import PACES
from games.engine.record import BadRecord, verify
from games.engine.rules import RULE_SETS

Json = dict[str, Any]

# The share of moves that are sent twice, are sent over HTTP too, and lose their socket.
TWICE, BOTH_WAYS, CUT = 0.1, 0.05, 0.05
THINKING_SECONDS = 0.1
# Nothing here uses TLS, and httpx would load every certificate again for each phone.
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Failure(Exception):
    pass


class Server:
    """The real `yahtzee serve` on SQLite, on loopback."""

    def __init__(self, folder: Path) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder, self.log = folder, folder / "server.log"

    async def start(self) -> None:
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", str(self.folder)]
        defaults = {"DATABASE_URL": "", "REDIS_URL": "", "YAHTZEE_PUBLIC_URL": ""}
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "yahtzee_site", "serve", *options],
                env=os.environ | defaults,
                stdout=log,
                stderr=log,
            )
        async with self.client() as http:
            while self.process.poll() is None:
                with suppress(httpx.TransportError):
                    if (await http.get("/healthz")).is_success:
                        return
                await asyncio.sleep(0.1)
        raise Failure(f"the server did not start:\n{self.log.read_text(errors='replace')}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def client(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(base_url=self.url, trust_env=False, verify=NO_TLS, timeout=60)


@dataclass
class Table:
    """What a room's phones sent and saw. Keys are a player and a step."""

    page: str
    state: Json
    sent: dict[tuple[int, int], Json] = field(default_factory=dict)
    shown: dict[tuple[int, int], Json] = field(default_factory=dict)

    def see(self, state: Json) -> None:
        self.state = max(self.state, state, key=lambda seen: seen["version"])
        for player in state["players"]:
            column = {"dice": player["dice"], "card": player["card"]}
            if self.shown.setdefault((player["id"], player["step"]), column) != column:
                raise Failure(f"{self.page}: a confirmed move was lost, and another took its step")

    def check(self, record: Json) -> None:
        try:
            verify(record)
        except BadRecord as problem:
            raise Failure(f"{self.page}: {problem}") from None
        columns: dict[tuple[int, int], Json] = {
            (player["id"], 0): {"dice": [], "card": {}} for player in record["players"]
        }
        steps: Counter[int] = Counter()
        for move in record["moves"]:
            player, step = move["player"], steps[move["player"]]
            meant = self.sent.get((player, step), {})
            differs = any(move.get(name) != meant.get(name) for name in ("action", "held", "box"))
            if differs and move["action"] != "end_turn":  # the server may end a turn by itself
                raise Failure(f"{self.page}: nobody sent {move}")
            scored = {move["box"]: move["points"]} if "box" in move else {}
            card = scored | columns[player, step]["card"]
            columns[player, step + 1] = {"dice": move.get("dice", []), "card": card}
            steps[player] += 1
        if any(columns.get(key) != column for key, column in self.shown.items()):
            raise Failure(f"{self.page}: a confirmed move is missing from the record")


@dataclass
class Phone:
    http: httpx.AsyncClient
    table: Table
    chance: random.Random
    counts: Counter[str]

    async def play(self) -> None:
        address = f"ws://{self.http.base_url.netloc.decode()}/ws{self.table.page}?format=json"
        origin = Origin(str(self.http.base_url).rstrip("/"))
        cookie = {"Cookie": f"device={self.http.cookies['device']}"}
        while self.table.state["phase"] != "finished":
            confirmed = self.table.state["version"]
            with suppress(OSError, WebSocketException):
                async with connect(
                    address, origin=origin, additional_headers=cookie, proxy=None
                ) as link:
                    await self._follow(link, confirmed)
            await asyncio.sleep(self.chance.uniform(0.05, 0.5))

    async def _follow(self, link: ClientConnection, version: int) -> None:
        last_move = None
        async for text in link:
            frame = json.loads(text)
            if frame["type"] == "error" and frame["code"] != "stale":
                raise Failure(f"{self.table.page}: a move was refused: {frame['message']}")
            if frame["type"] != "update":
                continue
            if frame["version"] < version:
                raise Failure(f"{self.table.page}: a confirmed move was lost; the version fell")
            version, state = frame["version"], frame["state"]
            self.table.see(state)
            if state["phase"] == "finished":
                return
            [me] = [player for player in state["players"] if player["id"] in state["you"]]
            if me["active"] and (move := self._choose(me)) is not last_move:
                last_move = move
                await asyncio.sleep(self.chance.uniform(0, THINKING_SECONDS))
                await self._send(link, move)

    def _choose(self, me: Json) -> Json:
        """The same move for the same step, as a page that tries again would send."""
        move = {"player": me["id"], "step": me["step"]}
        if len(me["card"]) == len(RULE_SETS[self.table.state["rules"]].boxes):
            move |= {"action": "end_turn"}
        elif not me["dice"] or (me["rolls_left"] and self.chance.random() < 0.6):
            held = self.chance.sample(range(5), self.chance.randrange(5)) if me["dice"] else []
            move |= {"action": "roll", "held": sorted(held)}
        else:
            move |= {"action": "score", "box": self.chance.choice(list(me["options"]))}
        return self.table.sent.setdefault((me["id"], me["step"]), move)

    async def _send(self, link: ClientConnection, move: Json) -> None:
        await link.send(json.dumps(move))
        if self._happens(TWICE, "repeats"):
            await link.send(json.dumps(move))
        if self._happens(BOTH_WAYS, "repeats"):
            with suppress(httpx.TransportError):
                answer = await self.http.post(f"{self.table.page}moves/", json=move)
                if answer.is_success:
                    self.table.see(answer.json())
                elif answer.json()["code"] != "stale":
                    raise Failure(f"{self.table.page}: a move was refused: {answer.text}")
        if self._happens(CUT, "cut sockets"):
            link.transport.abort()

    def _happens(self, share: float, what: str) -> bool:
        happens = self.chance.random() < share
        self.counts[what] += happens
        return happens


async def open_room(server: Server, chance: random.Random, counts: Counter[str]) -> list[Phone]:
    host, *guests = clients = [server.client() for _ in range(chance.randint(2, 4))]
    for http in clients:
        await http.get("/")
        http.headers["X-CSRFToken"] = http.cookies["csrftoken"]
    options = {"rules": chance.choice(list(RULE_SETS)), "pace": chance.choice(list(PACES))}
    page = (await host.post("/rooms/", data=options)).headers["Location"]
    for http in guests:
        await http.post(f"{page}join/")
    started = await host.post(f"{page}moves/", json={"action": "start"})
    table = Table(page, started.raise_for_status().json())
    return [Phone(http, table, random.Random(chance.random()), counts) for http in clients]


def progress(tables: list[Table]) -> float:
    cards = [(p["card"], table.state["rules"]) for table in tables for p in table.state["players"]]
    return sum(len(card) / len(RULE_SETS[rules].boxes) for card, rules in cards) / len(cards)


async def soak(server: Server, rooms: int, kills: int, chance: random.Random) -> Counter[str]:
    counts: Counter[str] = Counter()
    await server.start()
    seated = [await open_room(server, chance, counts) for _ in range(rooms)]
    tables = [phones[0].table for phones in seated]
    async with asyncio.TaskGroup() as playing:
        for phone in (phone for phones in seated for phone in phones):
            playing.create_task(phone.play())
        # By progress and not by time, so that every kill falls in mid-game on any machine.
        for number in range(kills):
            moment = 0.9 * (number + chance.uniform(0.2, 0.8)) / kills
            while progress(tables) < moment:
                await asyncio.sleep(0.02)
            server.kill()
            counts["kills"] += 1
            await server.start()
    async with server.client() as http:
        for table in tables:
            record = (await http.get(f"{table.page}games/1/record.json")).json()
            table.check(record)
            counts.update(records=1, players=len(record["players"]), moves=len(record["moves"]))
    if "Traceback" in (log := server.log.read_text(errors="replace")):
        raise Failure(f"the server logged a traceback:\n{log}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.soak", description=__doc__)
    parser.add_argument("--rooms", type=int, default=50, choices=range(1, 501), metavar="N")
    parser.add_argument("--kills", type=int, default=10, metavar="N")
    parser.add_argument("--seconds", type=float, default=600, help="fail if it takes longer")
    parser.add_argument("--seed", type=int, default=1, help="for the phones' choices")
    given = parser.parse_args()
    began = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="yahtzee-soak-") as folder:
        server = Server(Path(folder))
        run = soak(server, given.rooms, given.kills, random.Random(given.seed))
        try:
            counts = asyncio.run(asyncio.wait_for(run, given.seconds))
        except* Failure as failures:
            print(f"FAILED: {failures.exceptions[0]}", file=sys.stderr)
            counts = None
        except* TimeoutError:
            print(f"FAILED: the games did not end in {given.seconds:g} s", file=sys.stderr)
            counts = None
        finally:
            server.kill()
    if counts is None:
        sys.exit(1)
    figures = ", ".join(f"{count} {what}" for what, count in sorted(counts.items()))
    print(f"OK in {time.monotonic() - began:.0f} s: {figures}.")
    print("Every record verifies, and no confirmed move is missing.")


if __name__ == "__main__":
    main()
