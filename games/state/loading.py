"""From rows to a snapshot."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import fields, replace
from typing import Any, TypeVar

from django.db.models import F, QuerySet

from games import models
from games.common import looks, no_such_room
from games.engine.dice import DICE_KINDS
from games.engine.game import GameState
from games.engine.moves import Move
from games.engine.paces import PACES
from games.engine.player import Noted, PlayerState
from games.engine.rules import RuleSet, rule_set
from games.models.rooms import from_digits
from games.state import policy
from games.state.rooms import Phase, RoomState, Seat
from games.state.snapshots import Snapshot, Verdict

T = TypeVar("T")


def read(code: str, game_number: int | None = None) -> Snapshot:
    """From the database: the room with its latest game, or with an earlier one."""
    games = _games().filter(room__code=code)
    row = (games if game_number is None else games.filter(number=game_number)).last()
    if row is None:
        raise no_such_room()
    return _read([row])[0]


def read_all(codes: Collection[str]) -> dict[str, Snapshot]:
    """Many rooms with their latest games, in as few queries as one takes."""
    latest = {row.room.code: row for row in _games().filter(room__code__in=codes)}
    return dict(zip(latest, _read(latest.values()), strict=True)) if latest else {}


def _games() -> QuerySet[models.Game]:
    related = ("room__event", "room__challenge", "room__group", "deal")
    return models.Game.objects.select_related(*related).order_by("number")


def _read(games: Collection[models.Game]) -> list[Snapshot]:
    ids, rooms = [row.id for row in games], [row.room_id for row in games]
    found = models.Player.objects.filter(game__in=ids).select_related("person")
    players_of = _by("game_id", found.order_by(F("position").asc(nulls_last=True), "seat"))
    cards: dict[int, dict[str, int]] = defaultdict(dict)
    cells = models.ScoreCell.objects.filter(player__game__in=ids)
    for player_id, box, points in cells.values_list("player_id", "box", "points"):
        cards[player_id][box] = points
    wins = _wins([row.room_id for row in games if row.finished_at or row.number > 1])
    notices = _by("room_id", models.Notice.objects.filter(room__in=rooms).order_by("id"))
    claims = _by("room_id", models.Claim.objects.filter(room__in=rooms).order_by("id"))

    def snapshot(row: models.Game) -> Snapshot:
        players, at = players_of[row.id], row.room_id
        room = _room_state(row, players, {p.id: p.person.look for p in players if p.person})
        room = replace(room, wins=wins[at], notices=notices[at], claims=claims[at])
        made = _snapshot(row, room, players, cards)
        if not room.policy.has_pad:
            return made
        return replace(made, entries=[move for move, _ in _log(row.id) if move.action != "show"])

    return list(map(snapshot, games))


def _by(column: str, found: Iterable[T]) -> defaultdict[int, list[T]]:
    groups = defaultdict(list)
    for row in found:
        groups[getattr(row, column)].append(row)
    return groups


def unplayed(row: models.Game, players: list[models.Player]) -> Snapshot:
    """A new room, from rows that are at hand. It is not for showing: it lacks people's looks."""
    return _snapshot(row, _room_state(row, players, {}), players, defaultdict(dict))


def _snapshot(
    row: models.Game,
    room: RoomState,
    players: list[models.Player],
    cards: dict[int, dict[str, int]],
) -> Snapshot:
    columns = tuple(
        player_state(p, cards[p.id], rule_set(row.rules)) for p in players if p.position is not None
    )
    rules, pace, dice = rule_set(row.rules), PACES[row.pace], DICE_KINDS[row.dice]
    return Snapshot(
        version=row.room.version,
        changed_at=row.room.changed_at,
        room=room,
        game=GameState(rules, pace, row.seed, columns, row.round, row.turn_limit, dice),
        verdicts={player.id: Verdict(*player.verdict) for player in players if player.verdict},
        due={player.id: player.due_at for player in players if player.due_at},
    )


def logged_moves(snapshot: Snapshot) -> list[tuple[Move, bool]]:
    """The game's moves in order, each with whether a stand-in made it."""
    return _log(snapshot.room.game_id)


def _log(game_id: int) -> list[tuple[Move, bool]]:
    log = models.LoggedMove.objects.filter(game_id=game_id).order_by("id")
    return [
        (Move(action, player or 0, from_digits(held), box, from_digits(dice), points), stand_in)
        for action, player, held, box, dice, points, stand_in in log.values_list(
            "action", "player_id", "held", "box", "dice", "points", "by_stand_in"
        )
    ]


def player_state(row: models.Player, card: dict[str, int], rules: RuleSet) -> PlayerState:
    return replace(
        PlayerState(**_columns(PlayerState, row), card=card),
        dice=from_digits(row.dice),
        held=from_digits(row.held),
        rolls_left=row.rolls_left if row.dice else rules.throws,  # a new row knows no rules
        extras=tuple(row.extras),
        noted=Noted(row.noted[0], tuple(row.noted[1]), row.noted[2]) if row.noted else None,
    )


def _looks(players: list[models.Player], own: dict[int, looks.Look]) -> dict[int, looks.Look]:
    """People come before bots, and whoever sat down earlier before a newcomer."""

    def precedence(player: models.Player) -> tuple[bool, bool, int]:
        is_past = player.status == models.Player.Status.LEFT and player.position is None
        return is_past, bool(player.bot), player.seat

    in_order = sorted(players, key=precedence)
    return looks.apart({p.id: looks.BOTS.get(p.bot) or own.get(p.id) for p in in_order})


def _room_state(
    game: models.Game, players: list[models.Player], own_looks: dict[int, looks.Look]
) -> RoomState:
    look_of = _looks(players, own_looks)
    phase: Phase = "finished" if game.finished_at else "playing" if game.started_at else "lobby"
    return RoomState(
        **_columns(RoomState, game.room),
        read_at=game.room.version,
        event=game.room.event.page if game.room.event else None,
        challenge=game.room.challenge,
        group=game.room.group,
        game_id=game.id,
        game_number=game.number,
        phase=phase,
        started_at=game.started_at,
        policy=policy.of(game, len({player.device for player in players} - {""})),
        deal=game.deal,
        seats={p.id: Seat(**_columns(Seat, p), look=look_of[p.id]) for p in players},
        wins=Counter(),
        notices=(),
        claims=(),
    )


def _wins(rooms: list[int]) -> defaultdict[int, Counter[int]]:
    """For each room, by seat."""
    wins: defaultdict[int, Counter[int]] = defaultdict(Counter)
    if rooms:
        won = models.Player.objects.filter(game__room__in=rooms, place=1, by_bot=False, turns__gt=0)
        for room, seat in won.values_list("game__room", "seat"):
            wins[room][seat] += 1
    return wins


def _columns(value_type: type, row: object) -> dict[str, Any]:
    """The row's columns for which the value has a field of the same name."""
    columns = vars(row)
    return {f.name: columns[f.name] for f in fields(value_type) if f.name in columns}
