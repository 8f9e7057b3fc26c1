"""A class game: from the last choice to the throw on every phone."""

import asyncio
import json
import statistics
import time

from websockets.asyncio.client import ClientConnection

from benchmarks.load import driving
from benchmarks.load.scenarios.bench import Bench
from benchmarks.load.scenarios.club import count_updates, open_night
from benchmarks.load.servers.yahtzee import Phone, Yahtzee
from games.engine.rules import CLASSIC

P99_AT_MOST = {30: 0.5, 300: 2.0}
# The game's last choice leads to the result's page, not to a throw.
THROWS = 3 * len(CLASSIC.boxes) - 1


async def class_game(bench: Bench) -> None:
    """Whole games of 30 and of 300, in which everybody uses every throw."""
    received = []
    for size, at_most in P99_AT_MOST.items():
        pupils = bench.scaled(size)
        async with Yahtzee() as server:
            waits, bytes_a_throw = await _play(server, pupils)
        p99 = statistics.quantiles(waits, n=100, method="inclusive")[98]
        what = f"a class of {pupils}: from the last choice to the throw on every phone, p99"
        bench.report.target(what, f"under {at_most:g} s", f"{p99:.2f} s", p99 < at_most)
        received.append(bytes_a_throw)
    small, large = received
    measured = f"{large:.0f} against {small:.0f}"
    what = "bytes to one phone for a throw, in the large class"
    bench.report.target(what, "as in the small one", measured, large <= 1.02 * small)


class _Pupil:
    def __init__(self, socket: ClientConnection, player: int) -> None:
        self.socket, self.player, self.received = socket, player, 0

    async def choose(self, throw: int) -> None:
        turn, last = divmod(throw, 3)
        what: dict[str, object] = {"action": "roll", "held": [0]}
        if last == 2:
            what = {"action": "score", "box": list(CLASSIC.boxes)[turn]}
        step = 4 * turn + 1 + last
        await self.socket.send(json.dumps({"player": self.player, "step": step, **what}))
        await self.read_until(b"name=step value=%d>" % step)

    async def see(self, throw: int) -> None:
        await self.read_until(b"name=step value=%d>" % (4 * (throw // 3) + 1 + throw % 3))

    async def read_until(self, mark: bytes) -> None:
        while True:
            frame = await self.socket.recv(decode=False)
            if frame.startswith(b'{"type":"error"'):
                raise RuntimeError(frame.decode())
            self.received += len(frame) * frame.startswith(b'{"type":"update"')
            if mark in frame:
                return


async def _play(server: Yahtzee, count: int) -> tuple[list[float], float]:
    teacher = Phone(server, "Õpetaja")
    page = await open_night(teacher)
    phones = [Phone(server, f"Õpilane {number}") for number in range(count)]
    await driving.each(lambda phone: phone.submit(f"{page}join/", name=phone.name), phones)
    await teacher.submit(f"{page}change/", action="settings", throw_seconds="600")
    await teacher.submit(f"{page}rounds/", dice="same", pauses="0")

    async def sit(phone: Phone) -> _Pupil:
        night = (await phone.request("GET", f"{page}state.json")).json()
        room = f"/r/{night['your_table']}/"
        [player] = (await phone.request("GET", f"{room}state.json")).json()["you"]
        return _Pupil((await phone.watch(room))[0], player)

    pupils = await driving.each(sit, phones)
    screens = [(await teacher.watch(page + view))[0] for view in ("host/", "screen/")]
    watching = asyncio.gather(*map(count_updates, screens))
    waits = []
    for throw in range(THROWS):
        for pupil in pupils[:-1]:
            await pupil.choose(throw)
        began = time.monotonic()
        await pupils[-1].choose(throw)
        await asyncio.gather(*(pupil.see(throw + 1) for pupil in pupils))
        waits.append(time.monotonic() - began)
    await asyncio.gather(*(s.close() for s in screens + [p.socket for p in pupils]), watching)
    return waits, statistics.fmean(pupil.received for pupil in pupils) / THROWS
