"""What the launcher's server does unasked: the day's backup, and holding off sleep."""

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import timedelta

from django import db
from django.utils import timezone

from games.club.models import Night
from games.models import Lease, Room
from yahtzee_site.launcher import copies
from yahtzee_site.launcher.awake import staying_awake
from yahtzee_site.launcher.run import this_run
from yahtzee_site.startup import CannotRun

log = logging.getLogger(__name__)

LOOK_SECONDS = 2
RETRY_BACKUP_SECONDS = 600
QUIET_FOR = timedelta(minutes=20)


class Chores:
    def __init__(self) -> None:
        self._hold = ExitStack()
        self._is_holding: Callable[[], bool] | None = None
        self._next_backup_try = 0.0

    def hold_off_sleep(self) -> None:
        if not is_in_play():
            self._hold.close()
            self._is_holding = None
        elif not self._is_holding:
            self._is_holding = self._hold.enter_context(staying_awake())
        this_run.awake = self._is_holding() if self._is_holding else None

    def back_up(self) -> None:
        if this_run.last_used and time.monotonic() >= self._next_backup_try:
            try:
                copies.make_daily(this_run.last_used)
                this_run.backup_failed = False
            except (CannotRun, OSError) as problem:
                log.error("The daily backup failed: %s", problem)
                this_run.backup_failed = True
                self._next_backup_try = time.monotonic() + RETRY_BACKUP_SECONDS


def is_in_play() -> bool:
    """A night that nobody ended must not keep the computer awake for good."""
    lately = timezone.now() - QUIET_FOR
    night_is_on = Night.objects.filter(state__in=[Night.State.OPEN, Night.State.PAUSED]).exists()
    # The lease is renewed only while somebody has a live page open.
    somebody_came = Lease.objects.filter(renewed_at__gte=lately).exists()
    return (night_is_on and somebody_came) or Room.objects.filter(changed_at__gte=lately).exists()


def do_for_good() -> None:
    """All on one thread, since Windows ties staying awake to the thread that asked."""
    this_run.serving.wait()
    chores = Chores()
    while True:
        for chore in (chores.hold_off_sleep, chores.back_up):
            try:
                chore()
            except db.Error as error:
                log.warning("The database did not answer the launcher: %s", error)
        db.connection.close()
        time.sleep(LOOK_SECONDS)
