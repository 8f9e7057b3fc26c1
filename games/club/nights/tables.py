"""A pupil's seat at a running table. All of these run inside `changing_night`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import QuerySet

from games.club.models import Chair, Entry, Night, Table
from games.common import Refused
from games.models import Player
from games.rooms import changes, joining, notices, opening, people
from games.state import Snapshot, store
from games.state.seats import MAX_PLAYERS

REHEARSAL_LEVELS = ("easy", "medium")


def running_tables(night: Night) -> QuerySet[Table]:
    return night.tables.filter(room__games__finished_at=None).select_related("room").order_by("id")


def newcomer(entry: Entry) -> opening.Newcomer:
    level = REHEARSAL_LEVELS[entry.id % len(REHEARSAL_LEVELS)] if entry.is_bot else ""
    return opening.Newcomer(entry.name, entry.device, level)


def seat_late(night: Night, device: str, only_own: bool = False) -> None:
    """Put a device's unseated pupils at a running table: their own, or the emptiest."""
    waiting = night.entries.filter(device=device, status=Entry.Status.IN).exclude(
        chairs__table__round=night.round
    )
    entries = list(waiting.select_related("member"))
    tables = {table.room.code: table for table in running_tables(night)}
    running = list(store.current_of(tables).values())
    own = [snapshot for snapshot in running if snapshot.room.held_by(device)]
    has_space = [
        table for table in (own if only_own else running) if _can_take(table, len(entries))
    ]
    if not (entries and has_space):
        raise Refused("illegal", "No table can take a player now. The next round has a seat.")
    best = min(has_space, key=lambda s: (s not in own, len(s.players), s.game.round))

    def add(entry: Entry, snapshot: Snapshot) -> None:
        player = joining.add_player(snapshot.room, newcomer(entry))
        Chair.objects.create(table=tables[best.room.code], entry=entry, player=player)

    for entry in entries:
        changes.rearrange(best.room.code, partial(add, entry))
        at_table(entry, people.admit, status=Player.Status.WAITING)
    link_tables(night, device)


def link_tables(night: Night, device: str) -> None:
    """A device with seats at several running tables is shown the way from each to the others."""
    chairs = Chair.objects.filter(table__in=running_tables(night), player__device=device)
    numbers: dict[str, Any] = dict(
        chairs.values_list("table__room__code", "table__room__table_number")
    )

    def link(snapshot: Snapshot) -> None:
        for number in set(numbers.values()) - {snapshot.room.table_number}:
            notices.tell(snapshot.room.row, device, notices.Kind.ELSEWHERE, number)

    for code in numbers if len(numbers) > 1 else ():
        changes.rearrange(code, link)


def _can_take(table: Snapshot, latecomers: int) -> bool:
    """Only in the game's first half, or the whole night would wait for them to catch up."""
    game = table.game
    is_early = game.turn_limit is None and 2 * game.round < len(game.rules.boxes)
    return is_early and len(table.room.seated) + latecomers <= MAX_PLAYERS


def at_table(entry: Entry, change: Callable[[Snapshot, int], None], status: str = "") -> None:
    """Change the entry's seat in a running game, if it has one, and with this status if given."""
    chairs = entry.chairs.filter(player__game__finished_at=None, erased=False)
    for code, player in chairs.values_list("table__room__code", "player_id"):

        def if_it_applies(snapshot: Snapshot, player: int = player) -> None:
            room = snapshot.room
            if room.phase == "playing" and status in ("", room.seats[player].status):
                change(snapshot, player)

        changes.rearrange(code, if_it_applies)
