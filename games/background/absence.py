"""What the server does about people who have gone, and about those who come back."""

from collections.abc import Callable, Container
from datetime import datetime, timedelta
from functools import partial

from cachetools import LRUCache

from games.common.refusals import room_changed
from games.live import presence
from games.models import Player
from games.rooms import changes, people
from games.state import Seat, Setup, Snapshot

Change = Callable[[Snapshot], None]

GONE_AFTER = timedelta(seconds=60)
# A phone that polls may ask other workers for a while.
LONGEST_GAP = timedelta(seconds=30)


def needs_tending(snapshot: Snapshot, here: Container[str]) -> bool:
    """Someone is missing and not yet stood in for, or is back and still stood in for."""
    return any(
        (seat.stand_in == Player.StandIn.AWAY) == (seat.device in here)
        for seat in snapshot.room.expected
    )


class Absences:
    """Nobody is gone until someone else has been waiting for them for a while. So a new table, a
    pause or a failed wifi gives everybody time to come."""

    def __init__(self) -> None:
        # When someone was first and last seen waiting, by room and by whether it is paused.
        self._waits: LRUCache[tuple[str, bool], tuple[datetime, datetime]] = LRUCache(10_000)

    def tend(self, snapshot: Snapshot, here: Container[str], now: datetime) -> None:
        room = snapshot.room
        # Only between games may someone who has no seat take the room over.
        candidates = room.seated + (room.waiting if room.phase == "finished" else [])
        present = [seat for seat in candidates if not seat.bot and seat.device in here]
        chosen: list[Change] = [
            partial(people.come_back, player=seat.id)
            for seat in present
            if seat.stand_in == Player.StandIn.AWAY
        ]
        if present and self._waited(room, now) >= GONE_AFTER - presence.HERE_FOR:
            gone = _gone(room, now)
            if room.host in gone:
                chosen.append(partial(people.pass_room_to, heir=present[0]))
            if room.policy.stands_in_unasked and snapshot.active:
                chosen += [partial(people.stand_in, player=s.id) for s in gone if not s.stand_in]
        if chosen:
            changes.rearrange(room.code, partial(_make_unless_outdated, chosen, room))

    def _waited(self, room: Setup, now: datetime) -> timedelta:
        since, last = self._waits.get((room.code, room.paused), (now, now))
        since = since if now - last <= LONGEST_GAP else now
        self._waits[room.code, room.paused] = since, now
        return now - since


def _gone(room: Setup, now: datetime) -> list[Seat]:
    pages = [room.page, room.event] if room.event else [room.page]
    seen = set().union(*presence.seen_on(pages, now - GONE_AFTER).values())
    return [seat for seat in room.expected if seat.device not in seen]


def _make_unless_outdated(chosen: list[Change], chosen_for: Setup, locked: Snapshot) -> None:
    """They were chosen before the room was locked. If people have moved since, the next sweep
    chooses again."""
    if locked.room.arranged != chosen_for.arranged:
        raise room_changed()
    for change in chosen:
        change(locked)
