"""Pausing, resuming and ending. All of these run inside `changing_night`."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from django.utils import timezone

from games.club.models import Night
from games.club.nights import class_game
from games.club.nights.tables import close_pads, running_tables
from games.common import Refused
from games.rooms import changes, timing
from games.rooms.gate import steps
from games.state import Snapshot


def check_not_over(night: Night) -> None:
    if night.state == Night.State.FINISHED:
        raise Refused("illegal", "The night is over.")


def _at_every_table(night: Night, change: Callable[[Snapshot], None]) -> None:
    def if_running(snapshot: Snapshot) -> None:
        if snapshot.room.phase == "playing":
            change(snapshot)

    for table in running_tables(night):
        changes.rearrange(table.room.code, if_running)


def set_end(night: Night, when: datetime | None) -> None:
    """During a pause the bell stands still too, so then only the time left is kept."""
    check_not_over(night)
    stands_still = when is not None and night.state != Night.State.OPEN
    night.time_left = when - timezone.now() if when and stands_still else None
    night.ends_at = None if stands_still else when
    class_game.adjust(night, closes_at=night.ends_at)
    _at_every_table(night, partial(timing.close_at, when=night.ends_at))


def end_round(night: Night) -> None:
    check_not_over(night)
    _open(night)
    set_end(night, timezone.now())
    if (gate := class_game.running(night)) and not gate.turn:  # nobody has had a turn
        night.tables.filter(round=night.round).update(void=True)
    class_game.change(night, steps.go_on)
    close_pads(night)


def pause(night: Night) -> None:
    check_not_over(night)
    night.state = Night.State.PAUSED
    class_game.adjust(night, paused=True)
    _at_every_table(night, timing.pause)
    if night.ends_at:
        set_end(night, max(night.ends_at, timezone.now()))


def adjourn(night: Night) -> None:
    pause(night)
    set_end(night, None)
    night.state = Night.State.ADJOURNED


def resume(night: Night) -> None:
    """After another day, first only the doors open: a bot would play for those not yet back."""
    if night.state == Night.State.ADJOURNED and running_tables(night).exists():
        night.state = Night.State.PAUSED
    else:
        _open(night)


def _open(night: Night) -> None:
    was_open, night.state = night.state == Night.State.OPEN, Night.State.OPEN
    class_game.adjust(night, paused=False)
    _at_every_table(night, timing.resume)
    if not was_open:
        class_game.change(night, steps.restart_clock)
    if night.time_left is not None:
        set_end(night, timezone.now() + night.time_left)


def end_night(night: Night) -> None:
    if night.state != Night.State.FINISHED:
        end_round(night)
    night.state, night.show_dice, night.showing = Night.State.FINISHED, False, Night.Showing.GAMES
