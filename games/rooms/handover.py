"""Moving a seat to another device: by a one-time link, or by asking the host."""

import secrets
from datetime import timedelta

from django.utils import timezone

from games.common import Refused
from games.common.devices import digest, new_secret
from games.models import Player
from games.rooms import changes, claims
from games.rooms.joining import check_seats_itself
from games.rooms.people import person
from games.state import Setup, Snapshot

LINK_LIFE = timedelta(minutes=15)


def new_key(room: Setup, device: str, player: int) -> str:
    """A key for the seat's one-time link. It replaces any earlier one."""
    check_seats_itself(room)
    seat = room.own_seat(device, player)
    key = new_secret()
    Player.objects.filter(id=seat.id, device=device).update(
        handover=digest(key), handover_until=timezone.now() + LINK_LIFE
    )
    return key


def seat_for_key(room: Setup, key: str) -> int:
    offered = Player.objects.filter(game_id=room.game_id, handover_until__gt=timezone.now())
    for player_id, stored in offered.values_list("id", "handover"):
        if secrets.compare_digest(stored, digest(key)):
            return player_id
    raise Refused("forbidden", "This link has been used or is too old. Make a new one.")


def take_by_key(code: str, device: str, key: str) -> None:
    changes.rearrange(
        code, lambda locked: move_seat(locked, seat_for_key(locked.room, key), device)
    )


def claim(snapshot: Snapshot, device: str, player: int) -> None:
    room = snapshot.room
    check_seats_itself(room)
    seat = person(room, player)
    if seat.device == device:
        raise Refused("illegal", "That seat is already this device's.")
    claims.ask(room.row, seat.seat, device)


def approve(snapshot: Snapshot, claim: int) -> None:
    asked = claims.find(snapshot.room.row, claim)
    move_seat(snapshot, snapshot.room.by_number[asked.wanted].id, asked.device)


def decline(snapshot: Snapshot, claim: int) -> None:
    claims.find(snapshot.room.row, claim).delete()


def move_seat(snapshot: Snapshot, player: int, device: str) -> None:
    Player.objects.filter(id=player).update(device=device, handover="", stand_in="")
    claims.settle(snapshot.room.row, snapshot.room.seats[player].seat)
