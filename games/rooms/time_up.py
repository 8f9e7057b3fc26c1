"""Telling people that their time ran out, in one room or in all those of a class game at once."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from games.models import Notice
from games.rooms.notices import Kind
from games.state import Snapshot


class Step(NamedTuple):
    """What the clock did in a claimed room, and the players whom it had waited for."""

    before: Snapshot
    after: Snapshot
    awaited: Collection[int]


def tell(steps: Sequence[Step]) -> list[Snapshot]:
    """Gives each room as it is now. A seat's new notice takes the place of its last."""
    rooms = [step.after for step in steps]
    new = [notice for step in steps for notice in _notices(step)]
    if not new:
        return rooms
    seats = {(notice.room_id, notice.device, notice.about) for notice in new}
    outdated = [
        notice.id
        for snapshot in rooms
        for notice in snapshot.room.notices
        if notice.kind in (Kind.TIME_UP, Kind.CHOSEN_FOR)
        and (notice.room_id, notice.device, notice.about) in seats
    ]
    Notice.objects.filter(id__in=outdated).delete()
    Notice.objects.bulk_create(new)
    stored = defaultdict(list)
    for notice in Notice.objects.filter(room__in={one.room_id for one in new}).order_by("id"):
        stored[notice.room_id].append(notice)
    return [_with(one, stored[one.room.id]) if one.room.id in stored else one for one in rooms]


def _notices(step: Step) -> Iterator[Notice]:
    """For those for whom a box was scored, or in lockstep a choice made."""
    before, after, awaited = step
    for player in awaited:
        was, now = before.game.player(player), after.game.player(player)
        seat = before.room.seats[player]
        chose = before.game.pace.in_lockstep and (now.noted or now.step > was.step)
        if seat.device and before.is_timed(was) and (chose or now.turns > was.turns):
            kind = Kind.TIME_UP if now.turns == was.turns + 1 and not now.noted else Kind.CHOSEN_FOR
            yield Notice(room_id=before.room.id, device=seat.device, kind=kind, about=seat.seat)


def _with(snapshot: Snapshot, notices: list[Notice]) -> Snapshot:
    """A new `read_at` has other processes read the room, since a packed move holds no notices."""
    return replace(snapshot, room=replace(snapshot.room, notices=notices, read_at=snapshot.version))
