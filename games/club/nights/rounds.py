"""Seating a round and steering its tables. All of these run inside `changing_night`."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from itertools import combinations

from django.db.models import QuerySet
from django.utils import timezone

from games.club.models import Chair, Entry, Night, Table
from games.club.nights import seating
from games.club.results import standings
from games.common.refusals import Refused
from games.live import presence
from games.models import Player
from games.rooms import lobby, people, play, timing
from games.state import snapshots
from games.state.seats import MAX_PLAYERS
from games.state.snapshots import Snapshot

SEEN_WITHIN = timedelta(minutes=5)
REHEARSAL_LEVELS = ("easy", "medium")


def running_tables(night: Night) -> QuerySet[Table]:
    return night.tables.filter(room__games__finished_at=None).select_related("room").order_by("id")


def start_round(night: Night, ends_at: datetime | None) -> None:
    _check_not_over(night)
    if running_tables(night).exists():
        raise Refused("illegal", "Some tables are still playing. Wait, or end the round.")
    entries = _present(night)
    if len(entries) < 2:
        raise Refused("illegal", "A round needs at least two players who are here.")
    night.round, night.ends_at, night.state = night.round + 1, ends_at, Night.State.OPEN
    for number, ids in enumerate(seating.seat(_parties(night, entries), _meetings(night)), start=1):
        _open_table(night, number, [entries[entry_id] for entry_id in ids])


def _check_not_over(night: Night) -> None:
    if night.state == Night.State.FINISHED:
        raise Refused("illegal", "The night is over.")


def _present(night: Night) -> dict[int, Entry]:
    seen, lately = presence.here(night.page, SEEN_WITHIN), timezone.now() - SEEN_WITHIN
    return {
        entry.id: entry
        for entry in night.entries.filter(status=Entry.Status.IN).select_related("member")
        if entry.bot_name or entry.device in seen or entry.joined_at > lately
    }


def _parties(night: Night, entries: dict[int, Entry]) -> list[list[int]]:
    """Those who share a device, best first, and in random order among equals."""
    tallies = standings.tally(standings.results(night.tables.all()))
    order = random.sample(list(entries), len(entries))
    order.sort(key=lambda entry: tallies[entry].rank, reverse=True)
    parties = defaultdict(list)
    for entry_id in order:
        parties[entries[entry_id].device or entry_id].append(entry_id)
    size = seating.MAX_PARTY
    return [p[start : start + size] for p in parties.values() for start in range(0, len(p), size)]


def _meetings(night: Night) -> Counter[frozenset[int]]:
    tables = defaultdict(list)
    for table, entry in Chair.objects.filter(table__night=night).values_list("table", "entry"):
        tables[table].append(entry)
    return Counter(frozenset(pair) for ids in tables.values() for pair in combinations(ids, 2))


def _newcomer(entry: Entry) -> lobby.Newcomer:
    level = REHEARSAL_LEVELS[entry.id % len(REHEARSAL_LEVELS)] if entry.bot_name else ""
    return lobby.Newcomer(entry.name, entry.device, level)


def _open_table(night: Night, number: int, entries: list[Entry]) -> None:
    room = lobby.open_room(
        [_newcomer(entry) for entry in entries],
        rules=night.rules,
        pace=night.pace,
        hints=night.hints,
        turn_seconds=night.turn_seconds,
        closes_at=night.ends_at,
        home=night.page,
        table_number=number,
    )
    table = Table.objects.create(night=night, round=night.round, room=room)
    seats = sorted(play.rearrange(room.code, lobby.start).room.seated, key=lambda seat: seat.seat)
    Chair.objects.bulk_create(
        Chair(table=table, entry=entry, player_id=seat.id)
        for entry, seat in zip(entries, seats, strict=True)
    )


def seat_late(night: Night, device: str) -> None:
    """Put a device's unseated pupils at a running table: their own, or the emptiest."""
    waiting = night.entries.filter(device=device, status=Entry.Status.IN).exclude(
        chairs__table__round=night.round
    )
    entries = list(waiting.select_related("member"))
    tables = {table.room.code: table for table in running_tables(night)}
    running = list(snapshots.current_of(tables).values())
    own = [snapshot for snapshot in running if snapshot.room.held_by(device)]
    has_space = [snapshot for snapshot in own or running if _can_take(snapshot, len(entries))]
    if not (entries and has_space):
        raise Refused("illegal", "No table can take a player now. The next round has a seat.")
    best = min(has_space, key=lambda s: (len(s.players), s.game.round))

    def add(entry: Entry, snapshot: Snapshot) -> None:
        player = lobby.add_player(snapshot.room, _newcomer(entry))
        Chair.objects.create(table=tables[best.room.code], entry=entry, player=player)

    for entry in entries:
        play.rearrange(best.room.code, partial(add, entry))
        at_table(entry, people.admit, status="waiting")


def _can_take(table: Snapshot, latecomers: int) -> bool:
    """Only in the game's first half, or the whole night would wait for them to catch up."""
    game = table.game
    is_early = game.turn_limit is None and 2 * game.round < len(game.rules.boxes)
    return is_early and len(table.room.seated) + latecomers <= MAX_PLAYERS


def at_table(entry: Entry, change: Callable[[Snapshot, int], None], status: str = "") -> None:
    """Change the entry's seat in a running game, if it has one, and with this status if given."""
    chairs = entry.chairs.filter(player__game__finished_at=None)
    for code, player in chairs.values_list("table__room__code", "player_id"):

        def if_it_applies(snapshot: Snapshot, player: int = player) -> None:
            room = snapshot.room
            if room.phase == "playing" and status in ("", room.seats[player].status):
                change(snapshot, player)

        play.rearrange(code, if_it_applies)


def take_from_table(entry: Entry) -> None:
    at_table(entry, people.remove, status=Player.Status.SEATED)


def _at_every_table(night: Night, change: Callable[[Snapshot], None]) -> None:
    def if_running(snapshot: Snapshot) -> None:
        if snapshot.room.phase == "playing":
            change(snapshot)

    for table in running_tables(night):
        play.rearrange(table.room.code, if_running)


def set_end(night: Night, when: datetime | None) -> None:
    _check_not_over(night)
    night.ends_at = when
    _at_every_table(night, partial(timing.close_at, when=when))


def end_round(night: Night) -> None:
    set_end(night, timezone.now())
    _open(night)


def pause(night: Night) -> None:
    _check_not_over(night)
    night.state = Night.State.PAUSED
    _at_every_table(night, timing.pause)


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
    night.state = Night.State.OPEN
    _at_every_table(night, timing.resume)


def end_night(night: Night) -> None:
    if night.state != Night.State.FINISHED:
        end_round(night)
    night.state, night.show_dice = Night.State.FINISHED, False
