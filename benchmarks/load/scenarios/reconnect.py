"""The worst return: the server is killed in mid-game, and every phone comes back at once."""

import asyncio
import time

from benchmarks.load import driving
from benchmarks.load.scenarios.bench import Bench
from benchmarks.load.servers.yahtzee import Yahtzee, YahtzeeTable
from benchmarks.load.table import PLAYERS

AT_MOST_SECONDS = 5


async def reconnect(bench: Bench) -> None:
    """1,000 phones reconnecting at once."""
    async with Yahtzee() as server:
        tables = await server.seat(bench.rooms)
        await driving.warm_up(tables)
        server.process.kill()
        await driving.each(YahtzeeTable.close, tables)
        server.process.start()
        await server.http.get("/healthz")

        async def come_back(table: YahtzeeTable) -> float:
            """One try each. A phone must find every move that it had seen, and see the next."""
            await table.connect()
            await table.play(next(table.taps))
            return time.monotonic() - began

        began = time.monotonic()
        results = await asyncio.gather(*map(come_back, tables), return_exceptions=True)
    served = [seconds for seconds in results if isinstance(seconds, float)]
    bench.report.target(
        f"{len(tables) * PLAYERS:,} phones reconnecting at once, after a kill",
        f"all playing again within {AT_MOST_SECONDS} s",
        f"{len(served) * PLAYERS:,} playing again within {max(served, default=0):.1f} s",
        len(served) == len(tables) and max(served) <= AT_MOST_SECONDS,
    )
