"""The server's part in lockstep: making the choices that were noted, and the next throw."""

from games.coach import bots
from games.engine import lockstep
from games.engine.lockstep import Moment
from games.engine.moves import Move
from games.engine.player import PlayerState
from games.models import Player, rows
from games.rooms import stand_in
from games.state import Snapshot, writing


def make(snapshot: Snapshot, move: Move, *, by_stand_in: bool = False) -> Snapshot:
    """A move at any pace: in lockstep a choice is noted, and may be the last that was awaited."""
    if snapshot.game.pace.in_lockstep and move.action in ("roll", "score"):
        return go_on(writing.note(snapshot, move, by_stand_in=by_stand_in))
    return writing.record(snapshot, move, by_stand_in=by_stand_in)


def go_on(snapshot: Snapshot) -> Snapshot:
    """Outside a class game, a room throws until somebody has a choice to make."""
    room = snapshot.room
    if (
        not snapshot.game.pace.in_lockstep
        or room.policy.follows_class
        or room.paused
        or room.phase == "lobby"
    ):
        return snapshot
    while not snapshot.game.finished:
        now = lockstep.moment(snapshot.game)
        snapshot = advance(snapshot, now)
        if snapshot.game.to_choose:
            break
        snapshot = advance(snapshot, now.next())
    return snapshot


def advance(snapshot: Snapshot, target: Moment) -> Snapshot:
    """Brings everybody that far. A choice that nobody made, a latecomer's too, is made plainly."""
    while player := lockstep.behind(snapshot.game, target):
        if player.noted:
            move, for_them = lockstep.as_move(player.id, player.noted), player.noted.by_stand_in
        else:
            move, for_them = _missed(snapshot, player)
        snapshot = writing.record(snapshot, move, by_stand_in=for_them)
    return snapshot


def note_missed(snapshot: Snapshot) -> Snapshot:
    for player in snapshot.game.to_choose:
        move, for_them = _missed(snapshot, snapshot.game.player(player))
        snapshot = writing.note(snapshot, move, by_stand_in=for_them)
    return snapshot


def _missed(snapshot: Snapshot, player: PlayerState) -> tuple[Move, bool]:
    """The move, and whether it takes the place of a person's choice."""
    rules, level = snapshot.game.rules, snapshot.room.seats[player.id].bot
    if level or not player.dice:
        return bots.next_move(level or stand_in.LEVEL, rules, player), False
    return stand_in.move(rules, player, rows.text(Player, "picked", id=player.id)), True
