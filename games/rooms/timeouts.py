"""The moves that the server makes: a bot's, when due or hurried, and a person's out of time."""

import math
import time
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.coach import bots, tables
from games.engine.moves import Move
from games.engine.player import PlayerState
from games.live import heard
from games.models import Player, rows
from games.rooms import changes, stand_in, throws, time_up, timing
from games.state import Snapshot, deadlines, loading, store
from games.state.writing import record

# Time for another process, which may have heard from the room, to act first.
OTHER_WORKERS_FIRST = timedelta(seconds=2)


@transaction.atomic
def move_when_due(code: str, by: float = math.inf) -> bool:
    """Make the one move that the room's deadline calls for. False if there is none to make, or if
    the room could not be locked `by` that time: a person's own move may have waited as long."""
    if not store.lock_if_free(code):
        return False
    now = timezone.now()
    before = store.claim(code, now)
    in_time = time.time() <= by
    if in_time and (move := _due_move(before, now)):
        changes.finish_move(before, _made(before, move), move)
    elif in_time and _waits_for_nobody(before, now):
        timing.stop_clock(before)
        changes.publish(before, loading.read(code), tell_event=False)
    else:
        transaction.set_rollback(True)
        return False
    return True


def hurry(code: str, device: str, player: int) -> Snapshot:
    """The bots that keep this device waiting make their moves now: the same ones, one by one."""
    store.current(code).room.own_seat(device, player)
    while _hurry_one_move(code, device):
        pass
    return store.current(code)


@transaction.atomic
def _hurry_one_move(code: str, device: str) -> bool:
    before = store.claim(code, timezone.now())
    if move := _first_move(before, _bots_in_the_way(before, device)):
        changes.finish_move(before, _made(before, move), move)
    else:
        transaction.set_rollback(True)
    return move is not None


def _bots_in_the_way(snapshot: Snapshot, device: str) -> list[PlayerState]:
    room, game = snapshot.room, snapshot.game
    own = room.held_by(device)
    is_waiting = own and snapshot.active.isdisjoint(own) and room.policy.has_own_clock
    if not is_waiting or deadlines.bell_has_rung(room, snapshot.changed_at):
        return []
    movers = [player for player in game.awaited or game.players if player.id in snapshot.active]
    return [player for player in movers if room.seats[player.id].is_automatic]


def _overdue(snapshot: Snapshot, by: datetime) -> list[PlayerState]:
    return [snapshot.game.player(player) for player, due in snapshot.due.items() if due <= by]


def _waits_for_nobody(snapshot: Snapshot, now: datetime) -> bool:
    return any(map(snapshot.is_timed, _overdue(snapshot, now - OTHER_WORKERS_FIRST)))


def _due_move(snapshot: Snapshot, now: datetime) -> Move | None:
    room, game = snapshot.room, snapshot.game
    overdue = _overdue(snapshot, now)
    if deadlines.bell_has_rung(room, now):
        if game.turn_limit is None:
            return Move("end_early")
        overdue = list(map(game.player, game.active))
    elif not heard.any_at(room.page, room.devices, now):  # the wifi may be down
        overdue = [player for player in overdue if not snapshot.is_timed(player)]
    return _first_move(snapshot, overdue)


def _first_move(snapshot: Snapshot, players: list[PlayerState]) -> Move | None:
    rules = snapshot.game.rules
    for player in players:
        if not (level := snapshot.room.seats[player.id].bot):
            return stand_in.move(rules, player, rows.text(Player, "picked", id=player.id))
        if not bots.needs_table(level) or tables.prepare(rules.id) == 1:
            return bots.next_move(level, rules, player)
    return None


def _made(before: Snapshot, move: Move) -> Snapshot:
    if move.action not in ("roll", "score"):
        return record(before, move)
    seat = before.room.seats[move.player]
    after = throws.make(before, move, by_stand_in=not seat.bot)
    [told] = time_up.tell([time_up.Step(before, after, [seat.id])])
    return told
