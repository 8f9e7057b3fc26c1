"""The faults. Each returns when it has ended, and a phone's says whether it could be made."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random

import psutil

from tools.services import Service
from tools.soak.games import Evening
from tools.soak.site import Site

CLOCK_STEPS = (20, 90, 3600)
# Now and then a fault outlasts every timeout that the server and the pages have.
LONG, LONG_SECONDS = 0.05, 17


async def _lasts(chance: Random) -> None:
    await asyncio.sleep(LONG_SECONDS if chance.random() < LONG else chance.uniform(0.3, 2.5))


async def kill_server(site: Site, chance: Random) -> None:
    site.kill()
    await site.start()


async def kill_worker(site: Site, chance: Random) -> None:
    for worker in chance.sample(site.workers(), min(1, len(site.workers()))):
        worker.kill()
    await site.serving()


async def freeze_worker(site: Site, chance: Random) -> None:
    """As a machine that is lost for a while, or a laptop whose lid is closed."""
    for worker in chance.sample(site.workers(), min(1, len(site.workers()))):
        worker.suspend()
        await _lasts(chance)
        with suppress(psutil.NoSuchProcess):
            worker.resume()


async def _restart(service: Service | None, chance: Random) -> None:
    assert service
    await asyncio.to_thread(service.stop)
    await _lasts(chance)
    await asyncio.to_thread(service.start)


async def _freeze(service: Service | None, chance: Random) -> None:
    assert service
    service.freeze()
    await _lasts(chance)
    service.thaw()


async def fill_disk(site: Site, chance: Random) -> None:
    site.set_disk(full=True)
    await _lasts(chance)
    site.set_disk(full=False)
    if site.postgres:  # which stops when it cannot write its log
        await asyncio.to_thread(site.postgres.stop)
        await asyncio.to_thread(site.postgres.start)


async def step_clock(site: Site, chance: Random, direction: int) -> None:
    site.step_clock(direction * chance.choice(CLOCK_STEPS))


async def cut_sockets(evening: Evening, chance: Random) -> bool:
    sockets = [page.socket for page in evening.pages if page.socket]
    for socket in chance.sample(sockets, min(len(sockets), chance.randint(1, 8))):
        socket.transport.abort()
    return bool(sockets)


async def stall_phone(evening: Evening, chance: Random) -> bool:
    if phones := [page.phone for page in evening.pages if page.phone.network.is_set()]:
        phone = chance.choice(phones)
        phone.network.clear()
        await asyncio.sleep(chance.uniform(5, 7) if chance.random() < 0.1 else chance.uniform(0, 2))
        phone.network.set()
    return bool(phones)


async def repeat_move(evening: Evening, chance: Random) -> bool:
    """Everybody's, since most moves would be refused a second time even with no check of steps."""
    return any(await asyncio.gather(*(player.repeat_a_move() for player in evening.players)))


async def reorder_moves(evening: Evening, chance: Random) -> bool:
    return bool(evening.players) and await chance.choice(evening.players).reorder_moves()


SiteFault = Callable[[Site, Random], Awaitable[None]]
OF_ANY_SITE: dict[str, SiteFault] = {
    "server-killed": kill_server,
    "worker-frozen": freeze_worker,
    "disk-full": fill_disk,
    "clock-forward": lambda site, chance: step_clock(site, chance, 1),
    "clock-back": lambda site, chance: step_clock(site, chance, -1),
}
OF_SERVICES: dict[str, SiteFault] = {
    "worker-killed": kill_worker,
    "postgresql-restarted": lambda site, chance: _restart(site.postgres, chance),
    "postgresql-frozen": lambda site, chance: _freeze(site.postgres, chance),
    "redis-restarted": lambda site, chance: _restart(site.redis, chance),
    "redis-frozen": lambda site, chance: _freeze(site.redis, chance),
}
OF_PHONES: dict[str, Callable[[Evening, Random], Awaitable[bool]]] = {
    "sockets-cut": cut_sockets,
    "phone-stalled": stall_phone,
    "move-repeated": repeat_move,
    "moves-reordered": reorder_moves,
}
