"""A school network that blocks sockets: every phone polls, and posts its moves."""

import asyncio
import json
import random
import ssl
import statistics
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import httpx

from benchmarks.load.driving import each
from benchmarks.load.scenarios.bench import SECONDS_BETWEEN_MOVES, Bench
from benchmarks.load.servers.base import Server
from benchmarks.load.servers.floor import Floor
from benchmarks.load.servers.yahtzee import Yahtzee, YahtzeeTable
from benchmarks.load.table import PATIENCE_SECONDS, PLAYERS

PHONES = 300
MOST_CPU_MS, MOST_SECONDS = 1.5, 2
SETTLE_SECONDS = 5
# Nothing here uses TLS, and httpx would load every certificate again for each phone.
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class _Page:
    """Polls as connection.js does."""

    def __init__(self, url: str, headers: Mapping[str, str], version: int) -> None:
        how = {"base_url": url, "headers": headers, "timeout": PATIENCE_SECONDS}
        self.http = httpx.AsyncClient(**how, verify=NO_TLS, trust_env=False)  # type: ignore[arg-type]
        self.version, self.polls = version, 0
        self.seen: list[tuple[int, float]] = []

    async def poll(self) -> None:
        answer = await self.http.get("update.json", params={"version": self.version})
        self.polls += 1
        if (version := answer.raise_for_status().json()["version"]) > self.version:
            self.version = version
            self.seen.append((version, time.monotonic()))

    async def keep_polling(self, chance: random.Random) -> None:
        while True:
            await asyncio.sleep(chance.uniform(0.75, 1.25))
            await self.poll()

    def saw(self, version: int) -> float:
        return next(when for shown, when in self.seen if shown >= version)


async def polls(bench: Bench) -> None:
    """300 phones with no sockets: first with nothing new, then with a move every 2 s in a room."""
    rooms = bench.scaled(PHONES // PLAYERS)
    async with Floor() as floor:
        pages = [_Page(floor.url, {}, 1) for _ in range(rooms * PLAYERS)]
        async with _polling(pages):
            least = await _cpu_ms(bench, floor, pages)
    async with Yahtzee() as server:
        tables = await each(server.new_table, range(rooms))
        seated = [
            [_Page(server.url + t.page, p.headers, t.version) for p in t.phones] for t in tables
        ]
        pages = [page for table in seated for page in table]
        async with _polling(pages):
            ours = await _cpu_ms(bench, server, pages)
            playing = (_play(bench, *table) for table in zip(tables, seated, strict=True))
            waits = [wait for table in await asyncio.gather(*playing) for wait in table]
    measured = f"{ours:.2f} ms, {ours / least:.2f} × bare Daphne's"
    what = "CPU for a poll that finds nothing new"
    bench.report.target(what, f"under {MOST_CPU_MS} ms", measured, ours < MOST_CPU_MS)
    what = f"{len(pages)} polling phones: from a tap to the room's last phone"
    measured = f"{statistics.median(waits):.2f} s at the median, {max(waits):.2f} s at most"
    bench.report.target(what, f"within {MOST_SECONDS} s", measured, max(waits) <= MOST_SECONDS)


@asynccontextmanager
async def _polling(pages: Sequence[_Page]) -> AsyncIterator[None]:
    async with AsyncExitStack() as clients, asyncio.TaskGroup() as running:
        for page in pages:
            await clients.enter_async_context(page.http)
        tasks = [running.create_task(p.keep_polling(random.Random(n))) for n, p in enumerate(pages)]
        await asyncio.sleep(SETTLE_SECONDS)
        yield
        for task in tasks:
            task.cancel()


async def _cpu_ms(bench: Bench, server: Server[Any], pages: Sequence[_Page]) -> float:
    cpu, count = server.process.cpu_seconds(), sum(page.polls for page in pages)
    await asyncio.sleep(bench.seconds)
    return 1000 * (server.process.cpu_seconds() - cpu) / (sum(p.polls for p in pages) - count)


async def _play(bench: Bench, table: YahtzeeTable, pages: Sequence[_Page]) -> list[float]:
    began, taps = time.monotonic(), {}
    due = random.Random(table.page).uniform(0, SECONDS_BETWEEN_MOVES)
    while due < bench.seconds:
        await asyncio.sleep(began + due - time.monotonic())
        tap = next(table.taps)
        move, page = json.loads(table.message(tap)), pages[tap.seat]
        taps[table.version] = time.monotonic()
        (await page.http.post("moves/", json=move)).raise_for_status()
        if tap.action != "hold":  # a page shows its own locks unasked
            await page.poll()
        due += SECONDS_BETWEEN_MOVES
    while any(page.version < table.version for page in pages):
        await asyncio.sleep(0.1)
    return [max(page.saw(version) for page in pages) - when for version, when in taps.items()]
