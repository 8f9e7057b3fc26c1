"""Runs each background job at its own pace, and again whatever became of its last run."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import Context
from datetime import datetime

from django.conf import settings
from django.utils import timezone

from games.background.absence import Absences
from games.background.failures import DATABASE_AWAY
from games.background.sweep import sweep
from games.background.timers import Timers
from games.challenges import setting
from games.common import limits
from games.history import counting, forgetting
from games.live import heartbeats, hub, presence
from games.live.relay import RETRY_SECONDS, Relay
from games.push import courier
from games.rooms import timing
from games.state import database

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25
SWEEP_SECONDS = 3
EXPIRY_SECONDS = 600
CHECKPOINT_SECONDS = 4


class Clock:
    tidying: list[Callable[[datetime], int]] = []
    """What the layers above want done at each expiry. Each does a little, and says how much."""

    def __init__(self) -> None:
        self._tasks: list[asyncio.Task[None]] = []
        self.timers = Timers()
        self._absences = Absences()

    def start(self) -> None:
        """Safe to call on every request: Daphne has no start-up event to do it in."""
        if self._tasks:
            return
        hub.loop = asyncio.get_running_loop()
        jobs = [
            self.repeat(self.timers.fire, TICK_SECONDS),
            self.repeat(heartbeats.send_due, heartbeats.CHECK_SECONDS),
            self.repeat(self.sweep, SWEEP_SECONDS),
            self.repeat(self.expire, EXPIRY_SECONDS),
        ]
        if settings.EMBEDDED_DATABASE:
            jobs.append(self.repeat(lambda: database.run(database.checkpoint), CHECKPOINT_SECONDS))
        if settings.PUSH_SERVICES:
            jobs.append(self.repeat(courier.Courier().round, courier.ROUND_SECONDS))
        if settings.REDIS_URL:
            jobs.append(self.repeat(Relay().run, RETRY_SECONDS))
            jobs.append(self.repeat(lambda: asyncio.to_thread(limits.check_redis), RETRY_SECONDS))
        self._tasks = [asyncio.create_task(job, context=Context()) for job in jobs]

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def repeat(self, job: Callable[[], Awaitable[object]], seconds: float) -> None:
        while True:
            try:
                await job()
            except DATABASE_AWAY as error:
                if not self.timers.owes_grace:
                    log.error("The database is not answering: %s", error)
                self.timers.owes_grace = True
            except Exception:
                log.exception("The clock failed, and carries on")
            await asyncio.sleep(seconds)

    async def sweep(self) -> None:
        limits.forget_old()
        self.timers.attended = await sweep(self._absences)

    async def expire(self) -> None:
        await database.run(presence.forget_old, timezone.now())
        try:
            await counting.count_all()  # while the rooms are still there
        except DATABASE_AWAY:
            raise
        except Exception:
            log.exception("Progress could not be counted, and what is old is deleted all the same")
        while deleted := await database.run(timing.expire_idle_rooms, timezone.now()):
            log.info("Deleted %s idle rooms", deleted)
            await asyncio.sleep(1)
        await database.run(setting.expire, timezone.now())
        for job in (forgetting.forget_old, *self.tidying):
            while await database.run(job, timezone.now()):
                await asyncio.sleep(0.1)


clock = Clock()
