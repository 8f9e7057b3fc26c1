"""Moving a seat to another device: by a one-time link, or by asking the host."""

import secrets
from datetime import timedelta

from django.utils import timezone

from games.common.devices import digest, new_secret
from games.common.refusals import Refused
from games.models import Player
from games.rooms import play
from games.rooms.people import person
from games.state.seats import Setup
from games.state.snapshots import Snapshot

LINK_LIFE = timedelta(minutes=15)


def new_key(room: Setup, device: str, player: int) -> str:
    """A key for the seat's one-time link. It replaces any earlier one."""
    _check_ordinary(room)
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
    play.rearrange(code, lambda snapshot: move_seat(seat_for_key(snapshot.room, key), device))


def claim(snapshot: Snapshot, device: str, player: int) -> None:
    _check_ordinary(snapshot.room)
    seat = person(snapshot.room, player)
    if seat.device == device:
        raise Refused("illegal", "That seat is already this device's.")
    Player.objects.filter(game_id=snapshot.room.game_id, claimant=device).update(claimant="")
    Player.objects.filter(id=player).update(claimant=device)


def approve(snapshot: Snapshot, player: int) -> None:
    claimant = snapshot.room.seat(player).claimant
    if not claimant:
        raise Refused("illegal", "Nobody is asking for that seat.")
    move_seat(player, claimant)


def decline(snapshot: Snapshot, player: int) -> None:
    Player.objects.filter(id=snapshot.room.seat(player).id).update(claimant="")


def move_seat(player: int, device: str) -> None:
    Player.objects.filter(id=player).update(device=device, claimant="", handover="", stand_in="")


def _check_ordinary(room: Setup) -> None:
    if room.home:
        raise Refused("forbidden", "This table is joined through its club night.")
