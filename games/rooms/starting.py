"""Choosing the options, and starting a game or the next one."""

from typing import Any

from games.coach import bots, tables
from games.common import Refused
from games.engine.dice import table_order
from games.models import Game, Player, Room
from games.state import Snapshot


def set_options(snapshot: Snapshot, **options: Any) -> None:
    room = snapshot.room
    for_the_game = {name: options[name] for name in ("rules", "pace") if name in options}
    if for_the_game and room.phase == "playing":
        raise Refused("illegal", "The game has already started.")
    Room.objects.filter(id=room.id).update(**options)
    if room.phase == "lobby":
        Game.objects.filter(id=room.game_id).update(**for_the_game)


def start(snapshot: Snapshot) -> None:
    if snapshot.room.phase != "lobby":
        raise Refused("illegal", "The game has already started.")
    _start(snapshot, Game.objects.get(id=snapshot.room.game_id))


def rematch(snapshot: Snapshot) -> None:
    room = snapshot.room
    if room.phase != "finished":
        raise Refused("illegal", "The game is not over yet.")
    game = Game.objects.create(
        room_id=room.id, number=room.game_number + 1, rules=room.rules, pace=room.pace
    )
    for seat in sorted([*room.seated, *room.waiting], key=lambda seat: seat.seat):
        kept = {name: getattr(seat, name) for name in ("seat", "name", "device", "bot", "stand_in")}
        Player.objects.create(game=game, **kept)
    _start(snapshot, game)


def _start(snapshot: Snapshot, game: Game) -> None:
    players = dict(game.players.values_list("id", "bot"))
    for position, player_id in enumerate(table_order(game.seed, players), start=1):
        Player.objects.filter(id=player_id).update(position=position)
    Game.objects.filter(id=game.id).update(started_at=snapshot.changed_at)
    if snapshot.room.hints or any(bot and bots.needs_table(bot) for bot in players.values()):
        tables.prepare(game.rules)
