"""Whether games that are over leave anything behind in memory."""

from benchmarks.load import driving
from benchmarks.load.scenarios.bench import Bench
from benchmarks.load.servers.yahtzee import Yahtzee

GAMES = 1000
AT_ONCE = 25
FLAT = 1.05
MIB = 1024 * 1024


async def memory(bench: Bench) -> None:
    """Memory over 1,000 games played and closed."""
    games = bench.scaled(GAMES)
    # The first fifth fills the caches, all of which have a limit.
    settled = max(1, games // 5)
    async with Yahtzee() as server:

        async def play_and_close(number: int) -> None:
            table = await server.new_table(number, players=2, hasty=True)
            await table.connect()
            await driving.play_out(table)
            await table.close()

        await driving.each(play_and_close, range(settled), AT_ONCE)
        before = server.process.memory_bytes() / MIB
        await driving.each(play_and_close, range(settled, games), AT_ONCE)
        after = server.process.memory_bytes() / MIB
    bench.report.target(
        f"memory over {games:,} games played and closed",
        f"flat: at most {FLAT} × that after {settled}",
        f"{after / before:.2f} × ({after:.1f} MiB against {before:.1f} MiB)",
        after <= FLAT * before,
    )
