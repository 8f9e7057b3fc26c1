"""From rows to a snapshot."""

from collections import Counter, defaultdict
from dataclasses import fields
from typing import Any

from django.db.models import F

from games import models
from games.common import no_such_room
from games.engine.game import GameState
from games.engine.moves import Move
from games.engine.paces import PACES
from games.engine.player import PlayerState
from games.engine.rules import RULE_SETS
from games.models.rooms import from_digits
from games.state.seats import Phase, Seat, Setup
from games.state.snapshots import Snapshot


def read(code: str, game_number: int | None = None) -> Snapshot:
    """From the database: the room with its latest game, or with an earlier one."""
    games = models.Game.objects.select_related("room__event").filter(room__code=code)
    game = (games if game_number is None else games.filter(number=game_number)).order_by("number")
    row = game.last()
    if row is None:
        raise no_such_room()
    players = list(row.players.order_by(F("position").asc(nulls_last=True), "seat"))
    cards: dict[int, dict[str, int]] = defaultdict(dict)
    cells = models.ScoreCell.objects.filter(player__game=row)
    for player_id, box, points in cells.values_list("player_id", "box", "points"):
        cards[player_id][box] = points
    columns = tuple(_player(p, cards[p.id]) for p in players if p.position is not None)
    return Snapshot(
        version=row.room.version,
        changed_at=row.room.changed_at,
        room=_setup(row, players),
        game=GameState(
            RULE_SETS[row.rules], PACES[row.pace], row.seed, columns, row.round, row.turn_limit
        ),
        due={player.id: player.due_at for player in players if player.due_at},
    )


def logged_moves(snapshot: Snapshot) -> list[tuple[Move, bool]]:
    """The game's moves in order, each with whether a stand-in made it."""
    log = models.LoggedMove.objects.filter(game_id=snapshot.room.game_id).order_by("id")
    return [
        (Move(action, player or 0, from_digits(held), box, from_digits(dice), points), stand_in)
        for action, player, held, box, dice, points, stand_in in log.values_list(
            "action", "player_id", "held", "box", "dice", "points", "by_stand_in"
        )
    ]


def _player(row: models.Player, card: dict[str, int]) -> PlayerState:
    dice, held = from_digits(row.dice), from_digits(row.held)
    return PlayerState(**{**_columns(PlayerState, row), "card": card, "dice": dice, "held": held})


def _setup(game: models.Game, players: list[models.Player]) -> Setup:
    phase: Phase = "finished" if game.finished_at else "playing" if game.started_at else "lobby"
    winners = models.Player.objects.filter(game__room=game.room, place=1, by_bot=False)
    wins = winners.filter(turns__gt=0).values_list("seat", flat=True)
    return Setup(
        **_columns(Setup, game.room),
        event=game.room.event.page if game.room.event else None,
        game_id=game.id,
        game_number=game.number,
        phase=phase,
        started_at=game.started_at,
        seats={player.id: Seat(**_columns(Seat, player)) for player in players},
        wins=Counter(wins if game.finished_at or game.number > 1 else ()),
        notices=list(game.room.notices.order_by("id")),
        claims=list(game.room.claims.order_by("id")),
    )


def _columns(value_type: type, row: object) -> dict[str, Any]:
    """The row's columns for which the value has a field of the same name."""
    columns = vars(row)
    return {f.name: columns[f.name] for f in fields(value_type) if f.name in columns}
