"""A night's tables, and a pupil's seat at one. All of these run inside `changing_night`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.db.models import QuerySet

from games.club.models import Chair, Entry, Night, Table
from games.engine.dice import REAL
from games.models import Deal, Player, Room
from games.rooms import changes, joining, notices, opening, people, starting, timing
from games.state import Snapshot

REHEARSAL_LEVELS = ("easy", "medium")


def running_tables(night: Night) -> QuerySet[Table]:
    return night.tables.filter(room__games__finished_at=None).select_related("room").order_by("id")


def running_for(night: Night, device: str) -> QuerySet[Table]:
    return running_tables(night).filter(chairs__player__device=device).distinct()


def _newcomer(entry: Entry, dice: str, keeper: str) -> opening.Newcomer:
    """With real dice, a pupil who has no device has their card on the `keeper`'s."""
    if dice == REAL.id:
        return opening.Newcomer(entry.name, entry.device or keeper)
    level = REHEARSAL_LEVELS[entry.id % len(REHEARSAL_LEVELS)] if entry.is_bot else ""
    return opening.Newcomer(entry.name, entry.device, level)


def open_table(
    night: Night,
    entries: Sequence[Entry],
    dice: str,
    number: int | None = None,
    deal: Deal | None = None,
    in_class: bool = False,
) -> Table:
    keeper = next((entry.device for entry in entries if entry.device), "")
    # A latecomer's table has the round's rules, whatever the host has set for the next.
    first = night.tables.filter(round=night.round).first() if number is None else None
    room = opening.open_room(
        [_newcomer(entry, dice, keeper) for entry in entries],
        deal,
        rules=first.room.rules if first else night.rules,
        pace=night.pace,
        dice=dice,
        hints=night.hints,
        turn_seconds=0 if in_class else night.turn_seconds,
        closes_at=night.ends_at,
        paused=night.state != Night.State.OPEN,
        event=night.event,
        table_number=number or night.tables.filter(round=night.round).count() + 1,
    )
    table = Table.objects.create(night=night, round=night.round, room=room, in_class=in_class)
    seats = sorted(changes.rearrange(room.code, starting.start).room.seated, key=lambda s: s.seat)
    Chair.objects.bulk_create(
        Chair(table=table, entry=entry, player_id=seat.id)
        for entry, seat in zip(entries, seats, strict=True)
    )
    return table


def add_to(table: Table, entries: Sequence[Entry]) -> None:
    def add(entry: Entry, snapshot: Snapshot) -> None:
        room, keeper = snapshot.room, min(snapshot.room.devices, default="")
        player = joining.add_player(room, _newcomer(entry, room.dice, keeper))
        Chair.objects.create(table=table, entry=entry, player=player)

    for entry in entries:
        changes.rearrange(table.room.code, partial(add, entry))
        at_table(entry, people.admit, status=Player.Status.WAITING)


def hand_over_pad(night: Night, device: str) -> None:
    """The cards of those with no device follow their keeper to a new phone, or go to the first
    phone that comes to their table."""
    for table in running_for(night, device).filter(room__dice=REAL.id):
        phones = table.chairs.exclude(entry__device="").values("entry__device")
        unkept = table.chairs.filter(entry__device="").exclude(player__device__in=phones)
        if players := list(unkept.values_list("player", flat=True)):
            change = partial(_give_cards, players, device)
            changes.rearrange(table.room.code, change)


def _give_cards(players: list[int], device: str, snapshot: Snapshot) -> None:
    Player.objects.filter(id__in=players).update(device=device)


def close_pads(night: Night) -> None:
    """Real dice end as the cards stand. From then on only the host can correct a result."""

    def close(snapshot: Snapshot) -> None:
        if snapshot.room.phase == "playing":
            timing.end_early(snapshot)
        Room.objects.filter(id=snapshot.room.id).update(locked=True)

    for table in night.tables.filter(room__dice=REAL.id, room__locked=False).select_related("room"):
        changes.rearrange(table.room.code, close)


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


def at_table(entry: Entry, change: Callable[[Snapshot, int], None], status: str = "") -> None:
    """Change the entry's seat in a running game, if it has one, and with this status if given."""
    if not entry.night.round:  # the commonest case by far: a class is joining
        return
    chairs = entry.chairs.filter(player__game__finished_at=None, erased=False)
    for code, player in chairs.values_list("table__room__code", "player_id"):

        def if_it_applies(snapshot: Snapshot, player: int = player) -> None:
            room = snapshot.room
            if room.phase == "playing" and status in ("", room.seats[player].status):
                change(snapshot, player)

        changes.rearrange(code, if_it_applies)
