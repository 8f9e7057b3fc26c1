"""The size of a run, and the plain load that several scenarios are compared with."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from benchmarks.load import driving
from benchmarks.load.driving import Run
from benchmarks.load.process import Process
from benchmarks.load.report import Report
from benchmarks.load.servers.base import Server
from benchmarks.load.table import Table

ROOMS = 250
SECONDS_BETWEEN_MOVES = 2


class Seated(NamedTuple):
    process: Process
    tables: Sequence[Table]


@dataclass
class Bench:
    seconds: float
    scale: float
    release: str = ""
    """Another version's `yahtzee` command."""
    report: Report = field(default_factory=Report)

    def scaled(self, count: int) -> int:
        return max(2, round(count * self.scale))

    @property
    def rooms(self) -> int:
        return self.scaled(ROOMS)

    @property
    def rate(self) -> float:
        return self.rooms / SECONDS_BETWEEN_MOVES

    async def seat(self, server: Server[Any], rooms: int) -> Seated:
        tables = await server.seat(rooms)
        await driving.warm_up(tables)
        return Seated(server.process, tables)

    async def side_by_side(self, one: Seated, other: Seated, rate: float = 0) -> tuple[Run, Run]:
        """By default at the plain load's rate. Both in the same seconds, since a machine's speed
        drifts by more than the two differ."""
        return await asyncio.gather(
            driving.paced(*one, rate or self.rate, self.seconds),
            driving.paced(*other, rate or self.rate, self.seconds),
        )

    def figures(self, server: str, run: Run) -> None:
        figure = self.report.figure
        figure("CPU per move, ms", server, run.cpu_ms, 2)
        figure("tap to the last phone, p50, ms", server, run.latency_ms(50), 1)
        figure("tap to the last phone, p99, ms", server, run.latency_ms(99), 1)
        figure("bytes per move, to all four phones", server, run.bytes_per_move)
