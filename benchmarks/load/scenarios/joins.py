"""A class joining a night with their pages open."""

import asyncio

from benchmarks.load import driving
from benchmarks.load.scenarios.bench import Bench
from benchmarks.load.scenarios.club import count_updates, open_night
from benchmarks.load.servers.yahtzee import Phone, Yahtzee

SMALL, LARGE = 30, 300
JOINS_A_SECOND = 10
AT_MOST = 2
SETTLE_SECONDS = 1.5


async def joins(bench: Bench) -> None:
    """300 join at ten a second, beside ten nights of 30. A refusal ends the run."""
    large = bench.scaled(LARGE)
    async with Yahtzee() as server:
        await _cpu_ms(server, SMALL, school=0)  # warms the server up
        few = [await _cpu_ms(server, SMALL, school) for school in range(1, 1 + -(-large // SMALL))]
        many = await _cpu_ms(server, large, school=100)
    what = f"CPU per join at a night of {large}, all pages open, nobody refused"
    bench.report.ratio(what, many, sum(few) / len(few), AT_MOST, f"that at {SMALL}")


async def _cpu_ms(server: Yahtzee, pupils: int, school: int) -> float:
    """A join is the form, the page that it leads to, and that page's socket."""
    teacher = Phone(server, "Õpetaja", school)
    page = await open_night(teacher)
    phones = [Phone(server, f"Õpilane {number}", school) for number in range(pupils)]
    sockets = [(await teacher.watch(page + view))[0] for view in ("host/", "screen/")]
    before = [socket for socket, _ in await driving.each(lambda p: p.watch(page), phones)]
    reading = [asyncio.create_task(count_updates(socket)) for socket in sockets + before]

    async def join(number: int) -> None:
        await asyncio.sleep(number / JOINS_A_SECOND)
        await phones[number].submit(f"{page}join/", name=phones[number].name)
        await before[number].close()
        await phones[number].request("GET", page)
        socket, _ = await phones[number].watch(page)
        sockets.append(socket)
        reading.append(asyncio.create_task(count_updates(socket)))

    began = server.process.cpu_seconds()
    await asyncio.gather(*map(join, range(pupils)))
    await asyncio.sleep(SETTLE_SECONDS)
    used = server.process.cpu_seconds() - began
    if len((await teacher.request("GET", f"{page}state.json")).json()["standings"]) != pupils:
        raise RuntimeError("not everybody got in")
    await asyncio.gather(*(socket.close() for socket in sockets), *reading)
    return 1000 * used / pupils
