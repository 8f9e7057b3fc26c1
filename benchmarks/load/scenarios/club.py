"""A club night's tables, beside as many plain rooms."""

import asyncio
from contextlib import suppress

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from benchmarks.load import driving
from benchmarks.load.scenarios.bench import SECONDS_BETWEEN_MOVES, Bench, Seated
from benchmarks.load.servers.yahtzee import Phone, Yahtzee, YahtzeeTable

PUPILS = 300
AT_MOST = 1.5


async def club(bench: Bench) -> None:
    """A night of 300 with the projector and the desk open."""
    pupils = bench.scaled(PUPILS)
    async with Yahtzee() as server, Yahtzee() as other:
        teacher = Phone(server, "Õpetaja")
        page, tables = await _start_round(server, teacher, pupils)
        await server.connect(tables)
        screens = [(await teacher.watch(page + view))[0] for view in ("host/", "screen/")]
        watching = asyncio.gather(*map(count_updates, screens))
        rooms = await bench.seat(other, len(tables))
        await driving.warm_up(tables)
        rate = len(tables) / SECONDS_BETWEEN_MOVES
        night, plain = await bench.side_by_side(Seated(server.process, tables), rooms, rate)
    if not all(await watching):
        raise RuntimeError("the desk or the projector was never updated")
    what = f"CPU per move at a club night of {pupils}, with projector and desk"
    bench.report.ratio(what, night.cpu_ms, plain.cpu_ms, AT_MOST, f"{len(tables)} plain rooms'")


async def open_night(teacher: Phone) -> str:
    club_page = await teacher.submit("/clubs/", name="Täringuklubi")
    desk = await teacher.submit(f"{club_page}nights/", rules="classic", pace="turns")
    return desk.removesuffix("host/")


async def _start_round(
    server: Yahtzee, teacher: Phone, pupils: int
) -> tuple[str, list[YahtzeeTable]]:
    page = await open_night(teacher)
    phones = [Phone(server, f"Õpilane {number}") for number in range(pupils)]
    await driving.each(lambda phone: phone.submit(f"{page}join/", name=phone.name), phones)
    await teacher.submit(f"{page}rounds/")
    return page, await tables_of(teacher, page, phones)


async def tables_of(teacher: Phone, page: str, phones: list[Phone]) -> list[YahtzeeTable]:
    night = await teacher.request("GET", f"{page}state.json")
    tables = []
    for number, table in enumerate(night.json()["tables"]):
        room = f"/r/{table['room']}/"
        state = await teacher.request("GET", f"{room}state.json")
        tables.append(YahtzeeTable(room, state.json(), phones, number))
    return tables


async def count_updates(socket: ClientConnection) -> int:
    updates = 0
    with suppress(ConnectionClosed):
        while True:
            updates += (await socket.recv(decode=False)).startswith(b'{"type":"update"')
    return updates
