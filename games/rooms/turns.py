"""What a person does in their turn."""

from django.db import transaction
from django.utils import timezone

from games.common import Refused
from games.engine.moves import Move
from games.models import Player, rows
from games.rooms import changes, notices
from games.state import Snapshot, loading, store
from games.state.writing import record


@transaction.atomic
def make_move(code: str, device: str, move: Move, step: int) -> Snapshot:
    before = store.claim(code, timezone.now())
    room = before.room
    seat = room.own_seat(device, move.player)
    if seat.position is None or room.phase == "lobby":
        raise Refused("illegal", "The game has not started for you yet.")
    if step != before.game.player(move.player).step:
        raise Refused("stale", "That move was already made.")
    if room.paused:
        raise Refused("illegal", "The game is paused.")
    after = record(before, move)
    if room.told(device, *notices.PASSING):
        notices.forget(room.row, device=device, kind__in=notices.PASSING)
        after = loading.read(code)
    if seat.stand_in:
        rows.update(Player, {"id": seat.id}, stand_in="")
        after = changes.reread(after)
    return changes.finish_move(before, after, move)


def pick(code: str, device: str, player: int, step: int, box: str) -> Snapshot:
    """Notes the box that is picked but not yet confirmed, in case the time runs out."""
    snapshot = store.current(code)
    seat = snapshot.room.own_seat(device, player)
    Player.objects.filter(id=seat.id, step=step).update(picked=f"{step}:{box}")
    return snapshot
