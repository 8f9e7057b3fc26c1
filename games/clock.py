"""What the server does unasked: deadlines, heartbeats, presence and expiry.

Every process runs all of it. A deadline still fires once, since `play` looks again at what is
due after it has locked the room.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import Context

from django import db
from django.conf import settings
from django.utils import timezone

from games import database, deadlines, limits, play, snapshots
from games.live import presence
from games.live.audiences import hub
from games.live.relay import Relay
from games.refusals import Refused
from games.rooms import absence, timing
from games.snapshots import Snapshot

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25
# A page gives up on a socket that has been silent for a little longer than these two together.
BEAT_AFTER_SECONDS, BEAT_CHECK_SECONDS = 3, 0.5
SWEEP_SECONDS = 3
EXPIRY_SECONDS = 600
FAILED_ROOM_REST_SECONDS = 10


class Clock:
    def __init__(self) -> None:
        self._tasks: list[asyncio.Task[None]] = []
        self._owes_grace = True  # at the start, and after the database has been away
        self._absences = absence.Absences()
        self._resting: dict[str, float] = {}

    def start(self) -> None:
        """Safe to call on every request: Daphne has no start-up event to do it in."""
        if self._tasks:
            return
        hub.loop = asyncio.get_running_loop()
        jobs = [
            self._repeat(self._fire_deadlines, TICK_SECONDS),
            self._repeat(self._beat, BEAT_CHECK_SECONDS),
            self._repeat(self._sweep, SWEEP_SECONDS),
            self._repeat(self._expire, EXPIRY_SECONDS),
            *([Relay().run()] if settings.REDIS_URL else []),
        ]
        self._tasks = [asyncio.create_task(job, context=Context()) for job in jobs]

    async def _repeat(self, job: Callable[[], Awaitable[None]], seconds: float) -> None:
        while True:
            try:
                await job()
            except (db.OperationalError, db.InterfaceError) as error:
                if not self._owes_grace:
                    log.error("The database is not answering: %s", error)
                self._owes_grace = True
            except Exception:
                log.exception("The clock failed, and carries on")
            await asyncio.sleep(seconds)

    async def _fire_deadlines(self) -> None:
        if self._owes_grace:
            for code in await database.run(timing.rooms_due, timezone.now() + deadlines.GRACE):
                with self._alone(code):
                    await database.run(play.rearrange, code, timing.give_grace)
            self._owes_grace = False
        moved = True
        while moved:
            moved = False
            self._resting = {c: t for c, t in self._resting.items() if t > time.monotonic()}
            for code in await database.run(timing.rooms_due, timezone.now()):
                if code not in self._resting:
                    with self._alone(code):
                        moved |= await database.run(play.move_when_due, code)

    @contextmanager
    def _alone(self, code: str) -> Iterator[None]:
        """Keeps one room's failure from stopping the others."""
        try:
            yield
        except Refused:
            pass  # the room changed or went in the meantime
        except (db.OperationalError, db.InterfaceError):
            raise
        except Exception:
            log.exception("The clock failed in the room whose code begins with %s", code[:3])
            self._resting[code] = time.monotonic() + FAILED_ROOM_REST_SECONDS

    async def _beat(self) -> None:
        long_ago = time.monotonic() - BEAT_AFTER_SECONDS
        audiences = hub.audiences.values()
        for watcher in [w for a in audiences for w in a.watchers if w.sent_at <= long_ago]:
            await watcher.beat()

    async def _sweep(self) -> None:
        """Store who is here, tell the pages, and catch any change that was not announced."""
        limits.forget_old()
        present = presence.noted()
        for page, audience in hub.audiences.items():
            present.setdefault(page, set()).update(w.device for w in audience.watchers)
        if not present:
            return
        rooms, here = await database.run(self._take_stock, present)
        for page, audience in [entry for entry in hub.audiences.items() if entry[0] in here]:
            if page not in rooms or rooms[page] is not audience.state:
                audience.offer(rooms.get(page))
            await audience.show_presence(here[page])

    def _take_stock(
        self, present: dict[str, set[str]]
    ) -> tuple[dict[str, Snapshot], dict[str, set[str]]]:
        now = timezone.now()
        codes = [page.split("/")[2] for page in present if page.startswith("/r/")]
        rooms = {found.room.page: found for found in snapshots.current_of(codes).values()}
        for page, snapshot in rooms.items():
            if snapshot.room.home:  # being at a table is being at its event
                present.setdefault(snapshot.room.home, set()).update(present[page])
        presence.store(present, now)
        # Only for those who are not on this process need the others be asked.
        missing = [page for page in present if page not in rooms or rooms[page].away(present[page])]
        here = present | presence.seen_on(missing, now - presence.HERE_FOR)

        self._absences.forget_old(now)
        for page, snapshot in rooms.items():
            if absence.needs_tending(snapshot, here[page]):
                with self._alone(snapshot.room.code):
                    self._absences.tend(snapshot, here[page], now)
        return rooms, here

    async def _expire(self) -> None:
        await database.run(presence.forget_old, timezone.now())
        while deleted := await database.run(timing.expire_idle_rooms, timezone.now()):
            log.info("Deleted %s idle rooms", deleted)
            await asyncio.sleep(1)


clock = Clock()
