"""Putting tables under load, and measuring the server meanwhile."""

import asyncio
import gc
import random
import statistics
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from benchmarks.load.process import Process
from benchmarks.load.table import Outcome, Table

T = TypeVar("T")
R = TypeVar("R")

WARM_UP_MOVES = 2000
MOVES_IN_A_TURN = 8


@dataclass(frozen=True)
class Run:
    outcomes: Sequence[Outcome]
    seconds: float
    cpu_seconds: float
    received_bytes: int

    @property
    def cpu_ms(self) -> float:
        """For one move, with its share of whatever else the server did in that time."""
        return 1000 * self.cpu_seconds / len(self.outcomes)

    @property
    def rate(self) -> float:
        return len(self.outcomes) / self.seconds

    @property
    def bytes_per_move(self) -> float:
        return self.received_bytes / len(self.outcomes)

    def latency_ms(self, percentile: int) -> float:
        times = [outcome.seconds for outcome in self.outcomes]
        return 1000 * statistics.quantiles(times, n=100, method="inclusive")[percentile - 1]


async def each(work: Callable[[T], Awaitable[R]], items: Iterable[T], at_once: int = 4) -> list[R]:
    gate = asyncio.Semaphore(at_once)

    async def one(item: T) -> R:
        async with gate:
            return await work(item)

    return await asyncio.gather(*map(one, items))


async def warm_up(tables: Sequence[Table]) -> None:
    """Fills caches, lets Node compile, and leaves the rooms at different points of a turn."""

    async def advance(number: int) -> None:
        count = min(WARM_UP_MOVES // len(tables), 50) + number % MOVES_IN_A_TURN
        for tap in islice(tables[number].taps, count):
            await tables[number].play(tap)

    await each(advance, range(len(tables)), at_once=16)


async def paced(server: Process, tables: Sequence[Table], rate: float, seconds: float) -> Run:
    """So many moves a second in all. Each room keeps a beat of its own, from a random start."""
    chance, interval = random.Random(0), len(tables) / rate
    began = time.monotonic()

    async def keep_pace(table: Table) -> list[Outcome]:
        outcomes, due = [], chance.uniform(0, interval)
        while due < seconds:
            await asyncio.sleep(began + due - time.monotonic())
            outcomes.append(await table.play(next(table.taps)))
            due += interval
        return outcomes

    return await _measure(server, tables, keep_pace)


async def flat_out(server: Process, tables: Sequence[Table]) -> Run:
    """Whole games, each room moving again as soon as its last phone has seen the last move."""
    return await _measure(server, tables, play_out)


async def play_out(table: Table) -> list[Outcome]:
    return [await table.play(tap) for tap in table.taps]


async def play_out_gently(table: Table) -> list[Outcome]:
    """A room that has the server to itself would pass the limit on one device's moves."""
    return [await asyncio.sleep(0.01, await table.play(tap)) for tap in table.taps]


async def _measure(
    server: Process, tables: Sequence[Table], drive: Callable[[Table], Awaitable[list[Outcome]]]
) -> Run:
    def meters() -> tuple[float, float, int]:
        return time.monotonic(), server.cpu_seconds(), sum(t.received_bytes for t in tables)

    gc.disable()  # a pause here would be counted as the server's delay
    try:
        began, cpu, received = meters()
        played = await asyncio.gather(*map(drive, tables))
        ended, cpu_after, received_after = meters()
    finally:
        gc.enable()
    outcomes = [outcome for outcomes in played for outcome in outcomes]
    return Run(outcomes, ended - began, cpu_after - cpu, received_after - received)
