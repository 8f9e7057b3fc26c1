"""Whether a move costs more when there is more of everything else."""

import asyncio
import shutil
from dataclasses import replace

from benchmarks.load import driving
from benchmarks.load.driving import Run
from benchmarks.load.scenarios.archive import copy_only_game
from benchmarks.load.scenarios.bench import Bench, Seated
from benchmarks.load.servers.yahtzee import Yahtzee
from benchmarks.load.table import PLAYERS

STORED_GAMES = 100_000
AT_MOST_WITH_ROOMS = 1.6
P99_AT_MOST = 10
AT_MOST_WITH_STORED = 1.25
# Long enough to take in several rounds of pings, and what else the server does only now and then.
LONGER_WITH_MANY_ROOMS = 4


async def rooms(bench: Bench) -> None:
    """Ten times the rooms, at the same total rate."""
    bench, many = replace(bench, seconds=bench.seconds * LONGER_WITH_MANY_ROOMS), 10 * bench.rooms
    async with Yahtzee() as server:
        run, plain = await _beside_plain_load(bench, server, many)
    what = f"CPU per move with {many:,} rooms at the same total rate"
    bench.report.ratio(
        what, run.cpu_ms, plain.cpu_ms, AT_MOST_WITH_ROOMS, f"that with {bench.rooms}"
    )
    slow = run.latency_ms(99), plain.latency_ms(99)
    bench.report.ratio("p99 with them", *slow, P99_AT_MOST, f"that with {bench.rooms}")
    per_socket = (run.cpu_ms - plain.cpu_ms) * bench.rate / ((many - bench.rooms) * PLAYERS)
    bench.report.figure("CPU per idle socket, µs a second", server.name, 1000 * per_socket, 1)


async def stored(bench: Bench) -> None:
    """100,000 finished games in the database."""
    games = bench.scaled(STORED_GAMES)
    async with Yahtzee() as server:
        [table] = await server.seat(1)
        await driving.play_out_gently(table)
        server.process.kill()
        database = server.folder / "games.db"
        copy_only_game(database, games - 1)
        kib = database.stat().st_size / 1024 / games
        shutil.rmtree(server.folder / "backups", ignore_errors=True)
        server.process.start()
        while not any(server.folder.glob("backups/daily-*")):  # its CPU time is no move's
            await asyncio.sleep(1)
        run, plain = await _beside_plain_load(bench, server, bench.rooms)
    what = f"CPU per move with {games:,} finished games stored"
    bench.report.ratio(what, run.cpu_ms, plain.cpu_ms, AT_MOST_WITH_STORED, "that with none")
    bench.report.figure("disk per finished game, KiB", server.name, kib)


async def release(bench: Bench) -> None:
    """Beside the version that `--release` names, if it names one."""
    if bench.release:
        earlier = Yahtzee()
        earlier.program = [bench.release]
        async with earlier:
            then, now = await _beside_plain_load(bench, earlier, bench.rooms)
        bench.report.ratio("CPU per move", now.cpu_ms, then.cpu_ms, 1, "the other version's")


async def _beside_plain_load(bench: Bench, server: Yahtzee, rooms: int) -> tuple[Run, Run]:
    tables = await server.seat(rooms)
    async with Yahtzee() as plain:
        plain_rooms = await bench.seat(plain, bench.rooms)
        await driving.warm_up(tables)
        return await bench.side_by_side(Seated(server.process, tables), plain_rooms)
