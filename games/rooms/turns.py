"""A turn's moves: a person's own, and those that the server makes when they are due."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games import models
from games.coach import bots, tables
from games.common import Refused
from games.engine.moves import Move
from games.models import rows
from games.rooms.changes import publish, reread
from games.state import Snapshot, deadlines, store
from games.state.writing import record

STAND_IN_LEVEL = "easy"


@transaction.atomic
def make_move(code: str, device: str, move: Move, step: int) -> Snapshot:
    now = timezone.now()
    before = store.claim(code, now)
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
        after = reread(after)
    return _finish_move(before, after, move)


@transaction.atomic
def move_when_due(code: str) -> bool:
    """Make the one move that the room's deadline calls for. False if there is none to make."""
    now = timezone.now()
    before = store.claim(code, now)
    move = _due_move(before, now)
    if move is None:
        transaction.set_rollback(True)
        return False
    for_a_person = move.action in ("roll", "score") and not before.room.seats[move.player].bot
    _finish_move(before, record(before, move, by_stand_in=for_a_person), move)
    return True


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
        after = reread(after)
    return publish(before, after, tell_event=move.action not in ("roll", "hold"))
