"""Moving a seat to another device: by a one-time link, or by asking for it.

A seat whose device is here moves only if that device agrees. The host answers for one that is away,
and its device may then take it back.
"""

import secrets
from datetime import timedelta

from django.utils import timezone

from games.common import Refused, name_key
from games.common.devices import digest, new_secret
from games.live import presence
from games.models import Claim, Player
from games.rooms import changes, claims, notices, people
from games.rooms.joining import check_seats_itself
from games.rooms.notices import Kind
from games.state import Seat, Setup, Snapshot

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


def seat_for_key(room: Setup, key: str, device: str) -> Seat:
    """A used key still finds its seat for the device that has it."""
    for row in Player.objects.filter(game_id=room.game_id).exclude(handover=""):
        unused = row.handover_until and row.handover_until > timezone.now()
        if secrets.compare_digest(row.handover, digest(key)) and (unused or row.device == device):
            return room.seats[row.id]
    raise Refused("forbidden", "This link has been used or is too old. Make a new one.")


def take_by_key(code: str, device: str, key: str) -> None:
    def take(snapshot: Snapshot) -> None:
        if (seat := seat_for_key(snapshot.room, key, device)).device != device:
            move_seat(snapshot, seat.id, device)

    changes.rearrange(code, take)


def claim(snapshot: Snapshot, device: str, player: int) -> None:
    room = snapshot.room
    check_seats_itself(room)
    seat = room.seat(player)
    if seat.device == device:
        raise Refused("illegal", "That seat is already this device's.")
    if taken := [notice for notice in room.told(device, Kind.TAKEN) if notice.about == seat.seat]:
        # Whoever has had it since then cannot take it back in turn.
        notices.forget(room.row, kind=Kind.TAKEN, about=seat.seat, id__gt=taken[0].id)
        move_seat(snapshot, player, device)
    else:
        claims.ask(room.row, people.person(room, player).seat, device)


def approve(snapshot: Snapshot, device: str, claim: int) -> None:
    room = snapshot.room
    asked, seat = _to_answer(room, device, claim)
    if device != seat.device and seat.device in presence.here(room.page):
        raise Refused("forbidden", "They are here, so only their own device can allow that.")
    move_seat(snapshot, seat.id, asked.device, agreed=device == seat.device)


def decline(snapshot: Snapshot, device: str, claim: int) -> None:
    """The device that asked may also take its request back."""
    room = snapshot.room
    asked = claims.find(room.row, claim)
    if asked.device != device:
        _to_answer(room, device, claim)
        notices.tell(room.row, asked.device, Kind.REFUSED)
    asked.delete()


def _to_answer(room: Setup, device: str, claim: int) -> tuple[Claim, Seat]:
    asked = claims.find(room.row, claim)
    seat = room.by_number[asked.wanted]
    if device != seat.device and not room.is_host(device):
        raise Refused("forbidden", "Only the host can do that.")
    return asked, seat


def move_seat(snapshot: Snapshot, player: int, device: str, agreed: bool = True) -> None:
    room, seat = snapshot.room, snapshot.room.seats[player]
    Player.objects.filter(id=player).update(device=device, handover_until=None, stand_in="")
    claims.settle(room.row, seat.seat, winner=device)
    notices.forget(room.row, device=device, kind__in=(Kind.MOVED, Kind.TAKEN), about=seat.seat)
    if seat.device != device:
        notices.tell(room.row, seat.device, Kind.MOVED if agreed else Kind.TAKEN, seat.seat)
    for double in _doubles(room, seat, device):
        Player.objects.filter(id=double.id).delete()
        claims.settle(room.row, double.seat)
        if double == room.host:
            people.pass_room_to(snapshot, seat)


def _doubles(room: Setup, seat: Seat, device: str) -> list[Seat]:
    """The same person, from when they joined as new before they thought of asking for the seat."""
    cardless = room.seated if room.phase == "lobby" else room.waiting
    only_waiting = not room.held_by(device)
    return [
        other
        for other in cardless
        if other.device == device and not room.wins[other.seat]
        if room.phase == "lobby" or other.position is None
        if only_waiting or (other.name and name_key(other.name) == name_key(seat.name))
    ]
