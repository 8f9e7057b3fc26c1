"""Seating a round. It runs inside `changing_night`."""

import random
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import combinations

from django.utils import timezone

from games.club.models import Chair, Entry, Night, Table
from games.club.nights import seating
from games.club.nights.steering import check_not_over
from games.club.nights.tables import newcomer, running_tables
from games.club.results import standings
from games.common import Refused
from games.live import presence
from games.rooms import changes, opening, starting

SEEN_WITHIN = timedelta(minutes=5)


def start_round(night: Night, ends_at: datetime | None) -> None:
    check_not_over(night)
    if running_tables(night).exists():
        raise Refused("illegal", "Some tables are still playing. Wait, or end the round.")
    entries = _present(night)
    if len(entries) < 2:
        raise Refused("illegal", "A round needs at least two players who are here.")
    night.round, night.ends_at, night.state = night.round + 1, ends_at, Night.State.OPEN
    night.time_left = None
    for number, ids in enumerate(seating.seat(_parties(night, entries), _meetings(night)), start=1):
        _open_table(night, number, [entries[entry_id] for entry_id in ids])


def _present(night: Night) -> dict[int, Entry]:
    seen, lately = presence.here(night.page, SEEN_WITHIN), timezone.now() - SEEN_WITHIN
    return {
        entry.id: entry
        for entry in night.entries.filter(status=Entry.Status.IN).select_related("member")
        if entry.is_bot or entry.device in seen or entry.joined_at > lately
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


def _open_table(night: Night, number: int, entries: list[Entry]) -> None:
    room = opening.open_room(
        [newcomer(entry) for entry in entries],
        rules=night.rules,
        pace=night.pace,
        hints=night.hints,
        turn_seconds=night.turn_seconds,
        closes_at=night.ends_at,
        event=night.event,
        table_number=number,
    )
    table = Table.objects.create(night=night, round=night.round, room=room)
    seats = sorted(
        changes.rearrange(room.code, starting.start).room.seated, key=lambda seat: seat.seat
    )
    Chair.objects.bulk_create(
        Chair(table=table, entry=entry, player_id=seat.id)
        for entry, seat in zip(entries, seats, strict=True)
    )
