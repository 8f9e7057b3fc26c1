"""A class game's way through a turn: throw, choose, show the choices, throw again, show the race.

Each step is one transaction over the gate and all its rooms. The gate is locked before them.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from games.coach import tables
from games.engine.lockstep import Moment
from games.engine.moves import Move
from games.engine.player import ROLLS
from games.engine.rules import RULE_SETS
from games.live import hub
from games.models import Deal, Gate, Room
from games.rooms import changes, throws
from games.rooms.gate import tallies
from games.state import Snapshot, deadlines, store, writing

Stage = Gate.Stage
Rooms = list[Snapshot]

PAUSES = {Stage.CHOICES: timedelta(seconds=8), Stage.RACE: timedelta(seconds=4)}


@contextmanager
def changing(gate_id: int) -> Iterator[Gate]:
    """What is set on the gate is saved, and its event is told."""
    with transaction.atomic():
        gates = Gate.objects.select_for_update(of=["self"]).select_related("event")
        gate = gates.get(id=gate_id)
        yield gate
        gate.version += 1
        gate.save()
        transaction.on_commit(partial(hub.announce, gate.event.page))


def go_on(gate: Gate) -> None:
    """To the next stage, whoever has yet to choose."""
    if gate.stage != Stage.OVER:
        _in_every_room(gate, _step)


def restart_clock(gate: Gate) -> None:
    """After a pause or an outage, with time for the phones to come back."""
    now = timezone.now()
    gate.patient_until = now + deadlines.GRACE
    gate.turn_began_at = None
    _enter(gate, Stage(gate.stage), now)
    _in_every_room(gate, lambda gate, rooms, now: rooms)


def catch_up(gate: Gate, code: str) -> None:
    """Brings a latecomer's room to where the class is."""
    before = store.claim(code, timezone.now())
    after = throws.advance(before, Moment(gate.turn, gate.throws))
    if gate.stage == Stage.CHOICES:  # they have seen what the others chose
        after = throws.note_missed(after)
    changes.publish(before, after, tell_event=True, until=gate.due_at)


def _in_every_room(gate: Gate, change: Callable[[Gate, Rooms, datetime], Rooms]) -> None:
    now = timezone.now()
    codes = Room.objects.filter(games__deal=gate.deal_id).order_by("id").values_list("code")
    claimed = [store.claim(code, now) for (code,) in codes]
    for before, after in zip(claimed, change(gate, claimed, now), strict=True):
        if gate.stage == Stage.OVER or after.game.finished != before.game.finished:
            after = changes.reread(after)
        changes.publish(before, after, tell_event=False, until=gate.due_at)


def _step(gate: Gate, rooms: Rooms, now: datetime) -> Rooms:
    if gate.closes_at and gate.closes_at <= now:
        return _end(gate, _end_turn(gate, rooms) if gate.throws else rooms, now)
    if gate.stage == Stage.RACE:
        return _first_throw(gate, rooms, now)
    if gate.stage == Stage.CHOOSING and gate.throws == 1:
        rooms = list(map(throws.note_missed, rooms))
        if (found := _tally(gate, rooms)) and gate.pauses:
            _enter(gate, Stage.CHOICES, now)
            return list(map(tallies.with_verdicts, rooms)) if found["best_for"] else rooms

    rooms = [throws.advance(room, Moment(gate.turn, gate.throws + 1)) for room in rooms]
    anybody_threw = any(player.dice for room in rooms for player in room.players)
    if gate.throws < ROLLS and (anybody_threw or gate.waits_for_paper):
        gate.throws += 1
        _enter(gate, Stage.CHOOSING, now)
        return rooms

    rooms = _end_turn(gate, rooms)
    if _cards_are_full(gate, rooms) or not _another_turn_fits(gate, now):
        return _end(gate, rooms, now)
    _enter(gate, Stage.RACE, now)
    return rooms if gate.pauses else _first_throw(gate, rooms, now)


def _enter(gate: Gate, stage: Gate.Stage, now: datetime) -> None:
    gate.stage = stage
    if stage == Stage.CHOOSING:
        gate.due_at = max(now + timedelta(seconds=gate.seconds), gate.patient_until)
    else:
        gate.due_at = now + PAUSES.get(stage, timedelta())


def _first_throw(gate: Gate, rooms: Rooms, now: datetime) -> Rooms:
    gate.throws, gate.turn_began_at, gate.choices = 1, now, None
    _enter(gate, Stage.CHOOSING, now)
    return [throws.advance(tallies.without_verdicts(r), Moment(gate.turn, 1)) for r in rooms]


def _tally(gate: Gate, rooms: Rooms) -> tallies.Choices | None:
    with_coach = gate.coach and gate.pauses and tables.prepare(gate.rules) == 1
    found = gate.choices = tallies.choices(rooms, with_coach)
    if tallies.division(found) > tallies.division(gate.most_divided):
        gate.most_divided = found
    return found


def _end_turn(gate: Gate, rooms: Rooms) -> Rooms:
    gate.turn, gate.throws = gate.turn + 1, 0
    rooms = [throws.advance(room, Moment(gate.turn, 0)) for room in rooms]
    gate.race = tallies.race(rooms, gate.race)
    return rooms


def _cards_are_full(gate: Gate, rooms: Rooms) -> bool:
    paper_is_full = not gate.on_paper or gate.turn >= len(RULE_SETS[gate.rules].boxes)
    return paper_is_full and all(room.game.finished for room in rooms)


def _another_turn_fits(gate: Gate, now: datetime) -> bool:
    """Judged by the last one, less any time that the host held it for."""
    longest = ROLLS * timedelta(seconds=gate.seconds) + PAUSES[Stage.CHOICES]
    took = min(now - (gate.turn_began_at or now), longest)
    return gate.closes_at is None or now + took + PAUSES[Stage.RACE] <= gate.closes_at


def _end(gate: Gate, rooms: Rooms, now: datetime) -> Rooms:
    _enter(gate, Stage.OVER, now)
    Deal.objects.filter(id=gate.deal_id).update(shown_from=now)
    return [r if r.game.finished else writing.record(r, Move("end_early")) for r in rooms]
