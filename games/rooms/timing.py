"""Pausing, ending early, the closing time, grace after an outage, and expiry."""

from datetime import datetime

from django.db.models import Q

from games.common import Refused
from games.engine.moves import Move
from games.models import Game, Player, Room
from games.state import Snapshot, deadlines, policy, writing


def pause(snapshot: Snapshot) -> None:
    _check_running(snapshot)
    Room.objects.filter(id=snapshot.room.id).update(paused=True)
    stop_clock(snapshot)


def stop_clock(snapshot: Snapshot) -> None:
    Room.objects.filter(id=snapshot.room.id, stopped_at=None).update(stopped_at=snapshot.changed_at)


def resume(snapshot: Snapshot) -> None:
    """The time that the clock stood still does not count as played."""
    room = snapshot.room
    Room.objects.filter(id=room.id).update(paused=False, stopped_at=None)
    if room.stopped_at and room.started_at:
        started_at = room.started_at + (snapshot.changed_at - room.stopped_at)
        Game.objects.filter(id=room.game_id).update(started_at=started_at)


def end_early(snapshot: Snapshot) -> None:
    _check_running(snapshot)
    writing.record(snapshot, Move("end_early"))


def close_at(snapshot: Snapshot, when: datetime | None) -> None:
    Room.objects.filter(id=snapshot.room.id).update(closes_at=when)


def _check_running(snapshot: Snapshot) -> None:
    if snapshot.room.phase != "playing":
        raise Refused("illegal", "No game is running.")


def rooms_due(by: datetime) -> list[str]:
    due = Room.objects.filter(deadline__lte=by).order_by("deadline")
    return list(due.values_list("code", flat=True))


def rooms_owed_grace(now: datetime) -> list[str]:
    """Those due soon, and those whose times were set before the clock was put back."""
    timed = Room.objects.exclude(deadline=None).order_by("deadline")
    owed = timed.filter(Q(deadline__lte=now + deadlines.GRACE) | Q(changed_at__gt=now))
    return list(owed.values_list("code", flat=True))


def give_grace(snapshot: Snapshot) -> None:
    """After an outage, give people time to reconnect before their timer or the bell runs out."""
    room, until = snapshot.room, snapshot.changed_at + deadlines.GRACE
    timed = [player.id for player in snapshot.players if snapshot.is_timed(player)]
    Player.objects.filter(id__in=timed, due_at__lt=until).update(due_at=until)
    Room.objects.filter(id=room.id, closes_at__lt=until).update(closes_at=until)


def expire_idle_rooms(now: datetime, at_most: int = 50) -> int:
    """Delete a few idle rooms, so that moves never wait long behind it. Returns how many."""
    idle = policy.expired(now)
    batch = list(idle.values_list("id", flat=True)[:at_most])
    idle.filter(id__in=batch).delete()
    return len(batch)
