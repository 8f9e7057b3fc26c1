"""The set-up for growing: PostgreSQL and Redis, with one worker and with several."""

import asyncio
from collections.abc import Sequence

from benchmarks.load import driving
from benchmarks.load.process import cpu_seconds
from benchmarks.load.scenarios.bench import Bench, Seated
from benchmarks.load.servers.yahtzee import Yahtzee
from benchmarks.load.table import PLAYERS, Table
from tools.services import Postgres, Redis

AT_MOST = 1.5
AT_ONCE = 25
MIB = 1024 * 1024


async def on_services(bench: Bench, workers: int, on_sqlite: Seated) -> None:
    with Postgres("fsync=on") as postgres, Redis() as redis:
        name = f"PostgreSQL, {workers} worker{'s' * (workers > 1)}"
        server = Yahtzee(name, workers, DATABASE_URL=postgres.url, REDIS_URL=redis.url)
        async with server:
            tables = await server.seat(bench.rooms)
            if workers > 1:
                await _split(server, tables)
            await driving.warm_up(tables)
            before = [cpu_seconds(service.pid) for service in (postgres, redis)]
            run, plain = await bench.side_by_side(Seated(server.process, tables), on_sqlite)
            after = [cpu_seconds(service.pid) for service in (postgres, redis)]
            memory = server.process.memory_bytes()
    figure = bench.report.figure
    bench.figures(name, run)
    for service, began, ended in zip(("PostgreSQL", "Redis"), before, after, strict=True):
        figure(f"{service}'s CPU per move, ms", name, 1000 * (ended - began) / len(run.outcomes), 2)
    figure("memory of all its processes, MiB", name, memory / MIB)
    bench.report.ratio(f"CPU per move on {name}", run.cpu_ms, plain.cpu_ms, AT_MOST, "SQLite's")


async def _split(server: Yahtzee, tables: Sequence[Table]) -> None:
    """The worst case: every room has phones on every worker. Only one is awake as they come."""
    _, *workers = server.process.family()
    await driving.each(Table.close, tables)
    for number, awake in enumerate(workers):
        others = [worker for worker in workers if worker is not awake]
        seats = range(number, PLAYERS, len(workers))
        for first in range(0, len(tables), AT_ONCE):
            for worker in others:
                worker.suspend()
            await asyncio.gather(*(table.connect(seats) for table in tables[first:][:AT_ONCE]))
            for worker in others:
                worker.resume()
