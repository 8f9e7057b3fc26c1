"""Opening a room, taking a seat in it, and starting its games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Max

from games.coach import bots, tables
from games.common import limits
from games.common.codes import new_code
from games.common.devices import Visitor
from games.common.refusals import Refused
from games.engine.dice import table_order
from games.models import Game, Player, Room
from games.rooms import play
from games.state import snapshots
from games.state.seats import MAX_PLAYERS, Setup
from games.state.snapshots import Snapshot


@dataclass(frozen=True)
class Newcomer:
    name: str = ""
    device: str = ""
    bot: str = ""


@transaction.atomic
def open_room(people: Sequence[Newcomer], **options: Any) -> Room:
    """A new room with these people seated, in this order. `options` are the `Room`'s fields."""
    room = Room.objects.create(code=free_code(), **options)
    game = Game.objects.create(room=room, number=1, rules=room.rules, pace=room.pace)
    for seat, person in enumerate(people, start=1):
        Player.objects.create(game=game, seat=seat, position=seat, **vars(person))
    return room


def free_code() -> str:
    while Room.objects.filter(code=(code := new_code())).exists():
        pass
    return code


def find_room(code: str, visitor: Visitor) -> Snapshot:
    return limits.look_up(
        visitor, lambda: snapshots.current(code), lambda found: found.room.knows(visitor.device)
    )


def unfinished_rooms(device: str) -> list[Snapshot]:
    """Where this device has a seat in a game that is not over, the latest first."""
    seats = Player.objects.filter(device=device, game__finished_at=None).exclude(status="left")
    codes = seats.order_by("-game__room__changed_at").values_list("game__room__code", flat=True)
    found = snapshots.current_of(list(codes[:20])).values()
    return sorted(found, key=lambda snapshot: snapshot.changed_at, reverse=True)


class _AlreadyIn(Exception):
    """Rolls back a repeated join, so that it does not even use up a version."""


def join(code: str, device: str, name: str) -> Snapshot:
    """Seat a device, or once the game is on, put it in line. Doing it again changes nothing."""

    def seat_device(snapshot: Snapshot) -> None:
        room = snapshot.room
        own = [seat for seat in room.seats.values() if seat.device == device]
        if any(seat.status != Player.Status.LEFT for seat in own):
            raise _AlreadyIn
        if room.home:
            raise Refused("forbidden", "This table is joined through its club night.")
        if room.locked:
            raise Refused("forbidden", "The host has locked this room. You can still watch.")
        if own:
            check_space(room)
            Player.objects.filter(id=own[0].id).update(status=Player.Status.WAITING)
        number = own[0].seat if own else add_player(room, Newcomer(name, device)).seat
        if room.host is None:
            Room.objects.filter(id=room.id).update(host_seat=number)

    try:
        return play.rearrange(code, seat_device)
    except _AlreadyIn:
        return snapshots.current(code)


def check_space(room: Setup) -> None:
    if len(room.seated) + len(room.waiting) >= MAX_PLAYERS:
        raise room_is_full()


def room_is_full() -> Refused:
    return Refused("illegal", "All eight seats are taken. Others can watch.")


def add_player(room: Setup, person: Newcomer) -> Player:
    check_space(room)
    earlier = Player.objects.filter(game__room_id=room.id).aggregate(last=Max("seat"))
    seat = (earlier["last"] or 0) + 1
    in_lobby = room.phase == "lobby"
    return Player.objects.create(
        game_id=room.game_id,
        seat=seat,
        position=seat if in_lobby else None,
        status=Player.Status.SEATED if in_lobby else Player.Status.WAITING,
        **vars(person),
    )


def add_seat(snapshot: Snapshot, device: str, name: str = "") -> None:
    """One more player on a device that is passed around."""
    room = snapshot.room
    if room.locked and not room.is_host(device):
        raise Refused("forbidden", "The host has locked this room. You can still watch.")
    add_player(room, Newcomer(name, device))


def add_bot(snapshot: Snapshot, level: str) -> None:
    if snapshot.room.phase == "playing":
        raise Refused("illegal", "The game has already started.")
    add_player(snapshot.room, Newcomer(bot=level))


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
        Player.objects.create(
            game=game,
            seat=seat.seat,
            name=seat.name,
            device=seat.device,
            bot=seat.bot,
            stand_in=seat.stand_in,
        )
    _start(snapshot, game)


def _start(snapshot: Snapshot, game: Game) -> None:
    players = dict(game.players.values_list("id", "bot"))
    for position, player_id in enumerate(table_order(game.seed, players), start=1):
        Player.objects.filter(id=player_id).update(position=position)
    Game.objects.filter(id=game.id).update(started_at=snapshot.changed_at)
    if snapshot.room.hints or any(bot and bots.needs_table(bot) for bot in players.values()):
        tables.prepare(game.rules)
