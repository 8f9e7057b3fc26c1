"""Runs each background job at its own pace, and again whatever became of its last run."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextvars import Context

from django import db
from django.conf import settings
from django.utils import timezone

from games.background.absence import Absences
from games.background.failures import DATABASE_AWAY
from games.background.sweep import sweep
from games.background.timers import Timers
from games.challenges import setting
from games.common import limits
from games.history import forgetting
from games.live import heartbeats, hub, presence
from games.live.relay import RETRY_SECONDS, Relay
from games.rooms import timing
from games.state import database

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25
SWEEP_SECONDS = 3
EXPIRY_SECONDS = 600
# Longer than a restart of the database, which should not make every page reconnect.
LONGEST_BLIND_SECONDS = 30


class Clock:
    def __init__(self) -> None:
        self._tasks: list[asyncio.Task[None]] = []
        self._timers = Timers()
        self._absences = Absences()
        self._blind_since: float | None = None

    def start(self) -> None:
        """Safe to call on every request: Daphne has no start-up event to do it in."""
        if self._tasks:
            return
        hub.loop = asyncio.get_running_loop()
        jobs = [
            self._repeat(self._timers.fire, TICK_SECONDS),
            self._repeat(self._beat, heartbeats.CHECK_SECONDS),
            self._repeat(self._sweep, SWEEP_SECONDS),
            self._repeat(self._expire, EXPIRY_SECONDS),
            *([self._repeat(lambda: Relay().run(), RETRY_SECONDS)] if settings.REDIS_URL else []),
        ]
        self._tasks = [asyncio.create_task(job, context=Context()) for job in jobs]

    async def _repeat(self, job: Callable[[], Awaitable[None]], seconds: float) -> None:
        while True:
            try:
                await job()
            except DATABASE_AWAY as error:
                if not self._timers.owes_grace:
                    log.error("The database is not answering: %s", error)
                self._timers.owes_grace = True
            except Exception:
                log.exception("The clock failed, and carries on")
            await asyncio.sleep(seconds)

    async def _beat(self) -> None:
        """A beat says that the page is up to date. A process that cannot know keeps quiet, and its
        pages ask another or say that they are offline."""
        if not self._blind_since or time.monotonic() - self._blind_since < LONGEST_BLIND_SECONDS:
            await heartbeats.send_due()

    async def _sweep(self) -> None:
        limits.forget_old()
        try:
            await sweep(self._absences)
        except db.Error:
            self._blind_since = self._blind_since or time.monotonic()
            raise
        self._blind_since = None

    async def _expire(self) -> None:
        await database.run(presence.forget_old, timezone.now())
        while deleted := await database.run(timing.expire_idle_rooms, timezone.now()):
            log.info("Deleted %s idle rooms", deleted)
            await asyncio.sleep(1)
        await database.run(setting.expire, timezone.now())
        await database.run(forgetting.forget_old, timezone.now())


clock = Clock()
