"""One run on one site: a fault of the site's, with some of the phones', and then the checks."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from random import Random

from tools.soak import Failure, faults
from tools.soak.games import Evening
from tools.soak.site import Site

CATCH_UP_SECONDS = 5
STUCK_SECONDS, ENDING_SECONDS = 15, 120
UNTIL_CHALLENGES_CLOSE = 10 * 24 * 3600


@dataclass
class Tally:
    faults: Counter[str] = field(default_factory=Counter)
    played: Counter[str] = field(default_factory=Counter)
    catch_ups: list[float] = field(default_factory=list)
    """After each round of faults, the seconds that the slowest page took."""


async def soak(site: Site, rooms: int, count: int, only: Collection[str], seed: int) -> Tally:
    tally = Tally()
    evening = Evening(site, tally.played)
    await site.start()
    async with asyncio.TaskGroup() as tasks:
        playing = tasks.create_task(evening.play(rooms, Random(seed)))
        await _wait(
            lambda: [] if evening.players else ["every game"], ENDING_SECONDS, "never began"
        )
        await _break_things(evening, tally, count, only, Random(seed))
        evening.end()
        await _wait(
            lambda: [] if playing.done() else [page.path for page in evening.pages] or ["a game"],
            ENDING_SECONDS,
            "is stuck, and never ended",
        )
    site.step_clock(UNTIL_CHALLENGES_CLOSE)
    for check in evening.after_closing:
        await check()
    if "Traceback" in (log := "".join(site.log)):
        raise Failure(
            f"the server logged a traceback:\n{log[log.index('Traceback') - 200 :][:6000]}"
        )
    return tally


async def _break_things(
    evening: Evening, tally: Tally, count: int, only: Collection[str], chance: Random
) -> None:
    of_site = faults.OF_ANY_SITE | (faults.OF_SERVICES if evening.site.postgres else {})
    coming: list[str] = []

    async def on_a_phone(name: str, own: Random) -> None:
        await asyncio.sleep(own.uniform(0, 0.5))
        tally.faults[name] += await faults.OF_PHONES[name](evening, own)

    async def on_the_site(name: str, own: Random) -> None:
        await asyncio.sleep(own.uniform(0, 0.5))
        await of_site[name](evening.site, own)
        tally.faults[name] += 1

    async def in_the_lobby(own: Random) -> None:
        await asyncio.sleep(own.uniform(0, 1))
        await evening.change_the_lobby()

    while tally.faults.total() < count:
        # Each kind once before any comes again, so that even a short run has them all.
        coming = coming or [
            n for n in chance.sample([*of_site], len(of_site)) if n in (only or [n])
        ]
        names = [name for name in faults.OF_PHONES if name in (only or [name])]
        together = [on_a_phone(name, Random(chance.random())) for name in names]
        if coming:
            names.append(coming.pop())
            together.append(on_the_site(names[-1], Random(chance.random())))
        await asyncio.gather(*together, in_the_lobby(Random(chance.random())))
        try:
            tally.catch_ups.append(await _caught_up(evening))
            await _going_on(evening)
        except Failure as failure:
            raise Failure(f"{failure}, after {', '.join(names)}") from None
        print(f"{tally.faults.total()}: {names[-1]}, {tally.catch_ups[-1]:.1f} s", file=sys.stderr)


async def _caught_up(evening: Evening) -> float:
    """Every page must come to show what the database holds for it, as the faults end or later."""
    ended, pages, wanted = time.monotonic(), list(evening.pages), dict[str, int]()

    async def ask_the_database(path: str) -> None:
        phone = next(page.phone for page in pages if page.path == path)
        shown = max(page.version for page in pages if page.path == path)
        wanted[path] = (await phone.read(f"{path}update.json"))["version"]
        if wanted[path] < shown:
            raise Failure(f"{path}: a confirmed move was lost; the database is behind a page")

    def behind() -> list[str]:
        still_open = (page for page in pages if page in evening.pages)
        return [p.path for p in still_open if p.path not in wanted or p.version < wanted[p.path]]

    await asyncio.gather(
        *map(ask_the_database, {page.path for page in pages}),
        _wait(behind, CATCH_UP_SECONDS, f"has not caught up in {CATCH_UP_SECONDS} s"),
    )
    return time.monotonic() - ended


async def _going_on(evening: Evening) -> None:
    before = {player.ledger: player.ledger.state["version"] for player in evening.players}

    def standing() -> list[str]:
        dozing = {player.ledger for player in evening.players if player.is_dozing}
        running = {player.ledger for player in evening.players} - dozing
        still = (ledger for ledger in running if ledger.state["version"] == before.get(ledger))
        return [f"{ledger.path} at {ledger.state}" for ledger in still]

    await _wait(standing, STUCK_SECONDS, "is stuck")


async def _wait(awaited: Callable[[], Sequence[str]], seconds: float, complaint: str) -> None:
    give_up = time.monotonic() + seconds
    while left := awaited():
        if time.monotonic() > give_up:
            raise Failure(f"{left[0]} {complaint}")
        await asyncio.sleep(0.05)
