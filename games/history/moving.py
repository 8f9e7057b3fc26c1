"""Carrying all that a device has to another, by a one-time link."""

from functools import partial

from django.db import transaction
from django.utils import timezone

from games.common import Refused, name_key
from games.common.devices import digest, new_secret
from games.history.forgetting import delete_rooms, rooms_of
from games.models import Claim, Notice, Player, Profile, Puzzle, Result, Room
from games.rooms import changes
from games.rooms.handover import LINK_LIFE
from games.state import Snapshot, profiles


def new_key(device: str) -> str:
    """It replaces any earlier one."""
    _check_own(device)
    key = new_secret()
    link = {"key": digest(key), "key_until": timezone.now() + LINK_LIFE}
    Profile.objects.update_or_create(device=device, defaults=link)
    return key


def profile_for(key: str) -> Profile:
    if profile := Profile.objects.filter(key=digest(key), key_until__gt=timezone.now()).first():
        return profile
    raise _used()


@transaction.atomic
def take(key: str, device: str) -> None:
    """What the new device had is kept too. The old one is left with nothing."""
    profile = profile_for(key)
    old = profile.device
    if old == device:
        return
    _check_own(device)
    Profile.objects.filter(device=device).delete()
    if not Profile.objects.filter(device=old, key=profile.key).update(device=device, key=""):
        raise _used()
    _drop_second_attempts(old, device)
    for code in rooms_of(old).values_list("code", flat=True):
        changes.rearrange(code, partial(_move_seats, old, device))
    _move_results(old, device)
    known = Puzzle.objects.filter(device=device).values("position")
    Puzzle.objects.filter(device=old, position__in=known).delete()
    Puzzle.objects.filter(device=old).update(device=device)


def _used() -> Refused:
    return Refused("forbidden", "This link has been used or is too old. Make a new one.")


def _check_own(device: str) -> None:
    if profiles.shown(device).shared:
        raise Refused("illegal", "Several people use this device, so it shows no history.")


def _drop_second_attempts(old: str, new: str) -> None:
    """Where both devices have played one challenge, the attempt that began first stands."""
    attempts = Room.objects.filter(games__players__device__in=(old, new)).exclude(challenge=None)
    rows = list(attempts.order_by("-id").values_list("challenge", "id"))
    second = {room for _, room in rows} - set(dict(rows).values())
    Result.objects.filter(player__game__room__in=second).delete()
    delete_rooms(Room.objects.filter(id__in=second))


def _move_seats(old: str, new: str, snapshot: Snapshot) -> None:
    room = snapshot.room.id
    Player.objects.filter(game__room=room, device=old).update(device=new, handover="")
    Claim.objects.filter(room=room, device__in=(old, new)).delete()
    Notice.objects.filter(room=room, device=old).update(device=new)


def _move_results(old: str, new: str) -> None:
    """Whoever played against the old device from the new one was somebody else."""
    arriving = Result.objects.filter(device=old)
    for result in Result.objects.filter(device=new, guest="", match__in=arriving.values("match")):
        Result.objects.filter(id=result.id).update(guest=name_key(result.name or "?"))
    arriving.update(device=new)
