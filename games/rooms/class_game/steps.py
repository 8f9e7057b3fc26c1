"""A class game's way through a turn: throw, choose, show the choices, throw again, show the race.

Each step is one transaction over the class game and all its rooms, locked in that order.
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
from games.engine.rules import rule_set
from games.live import hub
from games.models import ClassGame, Deal, Room
from games.rooms import changes, throws, time_up
from games.rooms.class_game import tallies
from games.state import Snapshot, deadlines, results, store, writing

Stage = ClassGame.Stage
Rooms = list[Snapshot]

PAUSES = {Stage.CHOICES: timedelta(seconds=8), Stage.RACE: timedelta(seconds=4)}


@contextmanager
def changing(game_id: int) -> Iterator[ClassGame]:
    """What is set on the class game is saved, and its event is told."""
    with transaction.atomic():
        games = ClassGame.objects.select_for_update(of=["self"]).select_related("event")
        game = games.get(id=game_id)
        yield game
        game.version += 1
        game.save()
        transaction.on_commit(partial(hub.announce, game.event.page))


def go_on(game: ClassGame) -> None:
    """To the next stage, whoever has yet to choose."""
    if game.stage != Stage.OVER:
        _in_every_room(game, _step)


def restart_clock(game: ClassGame) -> None:
    """After a pause or an outage, with time for the phones to come back."""
    now = timezone.now()
    game.patient_until = now + deadlines.GRACE
    game.turn_began_at = None
    _enter(game, Stage(game.stage), now)
    _in_every_room(game, lambda game, rooms, now: rooms)


def catch_up(game: ClassGame, code: str) -> None:
    """Brings a latecomer's room to where the class is."""
    before = store.claim(code, timezone.now())
    after = throws.advance(before, Moment(game.turn, game.throws))
    if game.stage == Stage.CHOICES:  # they have seen what the others chose
        after = throws.note_missed(after)
    changes.publish(before, after, tell_event=True, until=game.due_at)


def _in_every_room(game: ClassGame, change: Callable[[ClassGame, Rooms, datetime], Rooms]) -> None:
    now = timezone.now()
    claimed = store.claim_all(Room.objects.filter(games__deal=game.deal_id), now)
    changed = zip(claimed, change(game, claimed, now), strict=True)
    told = time_up.tell([time_up.Step(before, after, before.active) for before, after in changed])
    ended = changes.reread_all(
        [
            before.room.code
            for before, after in zip(claimed, told, strict=True)
            if game.stage == Stage.OVER or after.game.finished != before.game.finished
        ]
    )
    for before, after in zip(claimed, told, strict=True):
        latest = ended.get(after.room.code, after)
        changes.publish(before, latest, tell_event=False, until=game.due_at)


def _step(game: ClassGame, rooms: Rooms, now: datetime) -> Rooms:
    if game.closes_at and game.closes_at <= now:
        return _end(game, _end_turn(game, rooms) if game.throws else rooms, now)
    if game.stage == Stage.RACE:
        return _first_throw(game, rooms, now)
    if game.stage == Stage.CHOOSING and game.throws == 1:
        rooms = list(map(throws.note_missed, rooms))
        if (found := _tally(game, rooms)) and game.pauses:
            _enter(game, Stage.CHOICES, now)
            return list(map(tallies.with_verdicts, rooms)) if found["best_for"] else rooms

    rooms = [throws.advance(room, Moment(game.turn, game.throws + 1)) for room in rooms]
    anybody_threw = any(player.dice for room in rooms for player in room.players)
    if game.throws < rule_set(game.rules).throws and (anybody_threw or game.waits_for_paper):
        game.throws += 1
        _enter(game, Stage.CHOOSING, now)
        return rooms

    rooms = _end_turn(game, rooms)
    if _cards_are_full(game, rooms) or not _another_turn_fits(game, now):
        return _end(game, rooms, now)
    _enter(game, Stage.RACE, now)
    return rooms if game.pauses else _first_throw(game, rooms, now)


def _enter(game: ClassGame, stage: ClassGame.Stage, now: datetime) -> None:
    game.stage = stage
    if stage == Stage.CHOOSING:
        game.due_at = max(now + timedelta(seconds=game.seconds), game.patient_until)
    else:
        game.due_at = now + PAUSES.get(stage, timedelta())


def _first_throw(game: ClassGame, rooms: Rooms, now: datetime) -> Rooms:
    game.throws, game.turn_began_at, game.choices = 1, now, None
    _enter(game, Stage.CHOOSING, now)
    return [throws.advance(tallies.without_verdicts(r), Moment(game.turn, 1)) for r in rooms]


def _tally(game: ClassGame, rooms: Rooms) -> tallies.Choices | None:
    with_coach = game.coach and game.pauses and tables.prepare(game.rules) == 1
    found = game.choices = tallies.choices(rooms, with_coach)
    if tallies.division(found) > tallies.division(game.most_divided):
        game.most_divided = found
    return found


def _end_turn(game: ClassGame, rooms: Rooms) -> Rooms:
    game.turn, game.throws = game.turn + 1, 0
    rooms = [throws.advance(room, Moment(game.turn, 0)) for room in rooms]
    game.race = tallies.race(rooms, game.race)
    return rooms


def _cards_are_full(game: ClassGame, rooms: Rooms) -> bool:
    paper_is_full = not game.on_paper or game.turn >= len(rule_set(game.rules).boxes)
    return paper_is_full and all(room.game.finished for room in rooms)


def _another_turn_fits(game: ClassGame, now: datetime) -> bool:
    """Judged by the last one, less any time that the host held it for."""
    longest = rule_set(game.rules).throws * timedelta(seconds=game.seconds) + PAUSES[Stage.CHOICES]
    took = min(now - (game.turn_began_at or now), longest)
    return game.closes_at is None or now + took + PAUSES[Stage.RACE] <= game.closes_at


def _end(game: ClassGame, rooms: Rooms, now: datetime) -> Rooms:
    _enter(game, Stage.OVER, now)
    Deal.objects.filter(id=game.deal_id).update(shown_from=now)
    rooms = [r if r.game.finished else writing.record(r, Move("end_early")) for r in rooms]
    results.place_as_one(game.deal_id)
    return rooms
