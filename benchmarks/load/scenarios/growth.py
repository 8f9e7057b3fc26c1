"""Whether a move costs more when there is more of everything else."""

from benchmarks.load import driving
from benchmarks.load.scenarios.archive import copy_only_game
from benchmarks.load.scenarios.bench import Bench
from benchmarks.load.servers.yahtzee import Yahtzee
from benchmarks.load.table import PLAYERS

STORED_GAMES = 100_000
AT_MOST = 1.25


async def rooms(bench: Bench) -> None:
    """Ten times the rooms, at the same total rate."""
    plain, many = await bench.plain_cpu_ms(), 10 * bench.rooms
    async with Yahtzee() as server:
        run = await bench.load(server, many)
    what = f"CPU per move with {many:,} rooms at the same total rate"
    bench.report.ratio(what, run.cpu_ms, plain, AT_MOST, f"that with {bench.rooms}")
    per_socket = (run.cpu_ms - plain) * bench.rate / ((many - bench.rooms) * PLAYERS)
    bench.report.figure("CPU per idle socket, µs a second", server.name, 1000 * per_socket, 1)


async def stored(bench: Bench) -> None:
    """100,000 finished games in the database."""
    plain, games = await bench.plain_cpu_ms(), bench.scaled(STORED_GAMES)
    async with Yahtzee() as server:
        [table] = await server.seat(1)
        await driving.play_out_gently(table)
        server.process.kill()
        database = server.folder / "games.db"
        copy_only_game(database, games - 1)
        kib = database.stat().st_size / 1024 / games
        server.process.start()
        run = await bench.load(server, bench.rooms)
    what = f"CPU per move with {games:,} finished games stored"
    bench.report.ratio(what, run.cpu_ms, plain, AT_MOST, "that with none")
    bench.report.figure("disk per finished game, KiB", server.name, kib)
