"""The only code that records a move, for people, bots and timeouts alike.

A change is one transaction: claim the room's next version, ask the engine, store what it says.
The room is told only after the commit.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from games import live, models
from games.coach import bots, tables
from games.common.refusals import Refused
from games.engine.game import Player
from games.engine.moves import TURN_MOVES, IllegalMove, Move, apply
from games.models import rows, to_digits
from games.state import deadlines, snapshots
from games.state.snapshots import Snapshot

STAND_IN_LEVEL = "easy"
_PLAYER_COLUMNS = ("dice", "held", "rolls_left", "step", "turns", "last_box", "extra_bonus", "out")


@transaction.atomic
def make_move(code: str, device: str, move: Move, step: int) -> Snapshot:
    now = timezone.now()
    before = snapshots.claim(code, now)
    seat = before.room.own_seat(device, move.player)
    if seat.position is None or before.room.phase == "lobby":
        raise Refused("illegal", "The game has not started for you yet.")
    if step != before.game.player(move.player).step:
        raise Refused("stale", "That move was already made.")
    if before.room.paused:
        raise Refused("illegal", "The game is paused.")
    after = record(before, move)
    if seat.stand_in:
        rows.update(models.Player, {"id": seat.id}, stand_in="")
        after = _reread(after)
    return _finish_move(before, after, move)


@transaction.atomic
def move_when_due(code: str) -> bool:
    """Make the one move that the room's deadline calls for. False if there is none to make."""
    now = timezone.now()
    before = snapshots.claim(code, now)
    move = _due_move(before, now)
    if move is None:
        transaction.set_rollback(True)
        return False
    for_a_person = move.action in ("roll", "score") and not before.room.seats[move.player].bot
    _finish_move(before, record(before, move, by_stand_in=for_a_person), move)
    return True


@transaction.atomic
def rearrange(code: str, change: Callable[[Snapshot], object]) -> Snapshot:
    """Any change that is not a turn's move. `change` writes to the locked room, or refuses."""
    before = snapshots.claim(code, timezone.now())
    change(before)
    return _publish(before, _reread(before), tell_home=True)


def record(before: Snapshot, move: Move, *, by_stand_in: bool = False) -> Snapshot:
    """Apply a move to a claimed room, and store it with all that it changed."""
    try:
        game, made = apply(before.game, move)
    except IllegalMove as error:
        raise Refused("illegal", str(error)) from None
    earlier = next((p for p in before.game.players if p.id == move.player), Player(move.player))
    if made.action != "hold":
        rows.insert(
            models.Move,
            game_id=before.room.game_id,
            player_id=made.player or None,
            step=earlier.step if made.action in TURN_MOVES else None,
            action=made.action,
            held=to_digits(made.held),
            dice=to_digits(made.dice),
            box=made.box,
            points=made.points,
            by_stand_in=by_stand_in,
        )
    if made.action == "score" and made.box not in earlier.card:
        rows.insert(models.ScoreCell, player_id=made.player, box=made.box, points=made.points)
    if made.player:
        changes = _changed_columns(earlier, game.player(made.player))
        if changes:
            rows.update(models.Player, {"id": made.player}, **changes)
    if (game.round, game.turn_limit) != (before.game.round, before.game.turn_limit):
        rows.update(
            models.Game, {"id": before.room.game_id}, round=game.round, turn_limit=game.turn_limit
        )
    after = replace(before, game=game)
    if game.finished:
        _store_result(after)
    return after


def _changed_columns(before: Player, after: Player) -> dict[str, Any]:
    return {
        name: to_digits(value) if isinstance(value, tuple) else value
        for name in _PLAYER_COLUMNS
        if (value := getattr(after, name)) != getattr(before, name)
    }


def _store_result(snapshot: Snapshot) -> None:
    game = snapshot.game
    rows.update(models.Game, {"id": snapshot.room.game_id}, finished_at=snapshot.changed_at)
    rows.update(models.Room, {"id": snapshot.room.id}, paused=False)
    for player in game.players:
        rows.update(
            models.Player, {"id": player.id}, total=game.total(player), place=game.place(player)
        )


def _due_move(snapshot: Snapshot, now: datetime) -> Move | None:
    room, game = snapshot.room, snapshot.game
    overdue = [player for player, due_at in snapshot.due.items() if due_at <= now]
    if deadlines.bell_has_rung(room, now):
        if game.turn_limit is None:
            return Move("end_early")
        overdue = list(game.active)
    for player_id in overdue:
        level = room.seats[player_id].bot or STAND_IN_LEVEL
        if not bots.needs_table(level) or tables.prepare(game.rules.id) == 1:
            return bots.next_move(level, game.rules, game.player(player_id))
    return None


def _finish_move(before: Snapshot, after: Snapshot, move: Move) -> Snapshot:
    game = after.game
    round_begins = game.round > before.game.round and not game.finished and game.turn_limit is None
    if round_begins and not deadlines.next_round_fits(after.room, game, after.changed_at):
        after = record(after, Move("end_early"))
    if after.game.finished or after.game.turn_limit != before.game.turn_limit:
        after = _reread(after)
    return _publish(before, after, tell_home=move.action not in ("roll", "hold"))


def _reread(snapshot: Snapshot) -> Snapshot:
    rows.update(models.Room, {"id": snapshot.room.id}, arranged=snapshot.version)
    return snapshots.read(snapshot.room.code)


def _publish(before: Snapshot, after: Snapshot, *, tell_home: bool) -> Snapshot:
    stored = after.due
    after = replace(after, due=deadlines.due_times(before, after))
    for player_id in stored.keys() | after.due.keys():
        if stored.get(player_id) != after.due.get(player_id):
            rows.update(models.Player, {"id": player_id}, due_at=after.due.get(player_id))
    deadline = deadlines.next_deadline(after)
    if deadline != deadlines.next_deadline(before):
        rows.update(models.Room, {"id": after.room.id}, deadline=deadline)
    transaction.on_commit(partial(_tell, after, tell_home))
    return after


def _tell(snapshot: Snapshot, tell_home: bool) -> None:
    snapshots.remember(snapshot)
    live.announce(snapshot.room.page, snapshot)
    if tell_home and snapshot.room.home:
        live.announce(snapshot.room.home)
