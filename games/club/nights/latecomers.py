"""A seat in a round that has begun. It runs inside `changing_night`."""

from contextlib import suppress

from games.club.models import Entry, Night
from games.club.nights import class_game, tables
from games.common import Refused
from games.state import Snapshot, store
from games.state.seats import MAX_PLAYERS


def sit(night: Night, device: str) -> None:
    """A device's unseated pupils go to their own table, or to the emptiest."""
    _seat(night, _unseated(night, device=device))


def seat(night: Night, entry: Entry) -> None:
    _seat(night, _unseated(night, **{"device": entry.device} if entry.device else {"id": entry.id}))


def on_joining(night: Night, device: str) -> None:
    """Unasked only in a class game, or beside the others on a shared tablet."""
    tables.link_tables(night, device)
    tables.hand_over_pad(night, device)
    with suppress(Refused):
        _seat(night, _unseated(night, device=device), only_own=True)


def _unseated(night: Night, **which: object) -> list[Entry]:
    waiting = night.entries.filter(status=Entry.Status.IN, **which)
    return list(waiting.exclude(chairs__table__round=night.round).select_related("member"))


def _seat(night: Night, entries: list[Entry], only_own: bool = False) -> None:
    if entries and class_game.running(night):
        class_game.seat_late(night, entries)
        return
    by_code = {t.room.code: t for t in tables.running_tables(night).filter(in_class=False)}
    running = list(store.current_of(by_code).values()) if entries else []
    own = [table for table in running if table.room.devices & {entries[0].device}]
    has_space = [table for table in (own if only_own else running) if _can_take(table, entries)]
    if not has_space:
        raise Refused("illegal", "No table can take a player now. The next round has a seat.")
    best = min(has_space, key=lambda s: (s not in own, s.room.has_real_dice, len(s.players)))
    tables.add_to(by_code[best.room.code], entries)
    if entries[0].device:
        tables.link_tables(night, entries[0].device)


def _can_take(table: Snapshot, latecomers: list[Entry]) -> bool:
    """Only in the game's first half, or the whole night would wait for them to catch up."""
    game, room = table.game, table.room
    turns = table.boxes_filled if room.has_real_dice else game.round
    is_early = game.turn_limit is None and 2 * turns < len(game.rules.boxes)
    has_dice = room.has_real_dice or not latecomers[0].no_device
    return is_early and has_dice and len(room.seated) + len(latecomers) <= MAX_PLAYERS
