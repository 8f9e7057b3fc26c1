"""A room at one version, as an immutable value, and the cache of the latest ones.

The cache is never trusted: each use compares its version with the database's, so it stays right
however many processes serve the room.
"""

import threading
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from cachetools import TTLCache
from django.db import transaction
from django.db.models import F

from games import models
from games.common.codes import is_code
from games.common.refusals import Refused
from games.engine.game import Game, Player
from games.engine.moves import Move
from games.engine.rules import RULE_SETS
from games.models import Room, from_digits, rows
from games.state.seats import Phase, Seat, Setup


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Snapshot:
    version: int
    changed_at: datetime
    room: Setup
    game: Game
    due: Mapping[int, datetime]
    """When the server moves for each player that it is going to move for."""
    quiet_for: timedelta = timedelta()
    """In a claimed room: how long nothing had happened before the claim."""

    @property
    def active(self) -> frozenset[int]:
        """The players who may move now."""
        running = self.room.phase == "playing" and not self.room.paused
        return self.game.active if running else frozenset()

    @property
    def players(self) -> list[Player]:
        return [player for player in self.game.players if not player.out]

    @property
    def boxes_filled(self) -> int:
        """The table's progress: how far its slowest player is."""
        return min((len(player.card) for player in self.players), default=0)

    def away(self, here: Container[str]) -> list[int]:
        return self.room.away(here)


# A room stays cached while a socket holds its snapshot, and for a while after it was made.
_latest: WeakValueDictionary[str, Snapshot] = WeakValueDictionary()
_held: TTLCache[str, Snapshot] = TTLCache(maxsize=20_000, ttl=30)
_latest_lock = threading.Lock()


def remember(snapshot: Snapshot) -> None:
    with _latest_lock:
        _latest[snapshot.room.code] = _held[snapshot.room.code] = snapshot


def _cached(code: str) -> Snapshot | None:
    with _latest_lock:
        return _latest.get(code)


def no_such_room() -> Refused:
    return Refused("not_found", "There is no game with that code.")


def current(code: str) -> Snapshot:
    found = current_of([code]) if is_code(code) else {}
    if not found:
        raise no_such_room()
    return found[code]


def current_of(codes: Collection[str]) -> dict[str, Snapshot]:
    """Those of the rooms that exist. One query, and more only for a room that is not cached."""
    found = {}
    for code, version in Room.objects.filter(code__in=codes).values_list("code", "version"):
        snapshot = _cached(code)
        if snapshot is None or snapshot.version < version:
            snapshot = _read_settled(code)
            transaction.on_commit(partial(remember, snapshot))
        found[code] = snapshot
    return found


def claim(code: str, now: datetime) -> Snapshot:
    """Take the room's next version, which locks the room until the transaction ends."""
    last = _cached(code)
    if not (last and _take_next_version(last, now)):
        if not is_code(code):
            raise no_such_room()
        lock(code)
        last = read(code)
        _take_next_version(last, now)
    return replace(last, version=last.version + 1, changed_at=now, quiet_for=now - last.changed_at)


def lock(code: str) -> None:
    Room.objects.select_for_update().filter(code=code).exists()


def _take_next_version(last: Snapshot, now: datetime) -> bool:
    unchanged = {"id": last.room.id, "version": last.version}
    return bool(rows.update(Room, unchanged, version=last.version + 1, changed_at=now))


def _read_settled(code: str) -> Snapshot:
    """Reading takes several queries and no lock, so start again if a move fell between them."""
    while True:
        snapshot = read(code)
        if Room.objects.filter(code=code, version=snapshot.version).exists():
            return snapshot


def read(code: str, game_number: int | None = None) -> Snapshot:
    """From the database: the room with its latest game, or with an earlier one."""
    games = models.Game.objects.select_related("room").filter(room__code=code)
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
        game=Game(RULE_SETS[row.rules], row.pace, row.seed, columns, row.round, row.turn_limit),
        due={player.id: player.due_at for player in players if player.due_at},
    )


def logged_moves(snapshot: Snapshot) -> list[tuple[Move, bool]]:
    """The game's moves in order, each with whether a stand-in made it."""
    log = models.Move.objects.filter(game_id=snapshot.room.game_id).order_by("id")
    return [
        (Move(action, player or 0, from_digits(held), box, from_digits(dice), points), stand_in)
        for action, player, held, box, dice, points, stand_in in log.values_list(
            "action", "player_id", "held", "box", "dice", "points", "by_stand_in"
        )
    ]


def _player(row: models.Player, card: dict[str, int]) -> Player:
    dice, held = from_digits(row.dice), from_digits(row.held)
    return Player(**{**_columns(Player, row), "card": card, "dice": dice, "held": held})


def _setup(game: models.Game, players: list[models.Player]) -> Setup:
    phase: Phase = "finished" if game.finished_at else "playing" if game.started_at else "lobby"
    winners = models.Player.objects.filter(game__room=game.room, place=1)
    return Setup(
        **_columns(Setup, game.room),
        game_id=game.id,
        game_number=game.number,
        phase=phase,
        started_at=game.started_at,
        seats={player.id: Seat(**_columns(Seat, player)) for player in players},
        wins=Counter(winners.values_list("seat", flat=True) if game.finished_at else ()),
    )


def _columns(value_type: type, row: object) -> dict[str, Any]:
    """The row's columns for which the value has a field of the same name."""
    columns = vars(row)
    return {f.name: columns[f.name] for f in fields(value_type) if f.name in columns}
