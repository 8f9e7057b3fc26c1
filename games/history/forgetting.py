"""Erasing what is kept of a device: at its word, or when it has not come back."""

from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from games.common import Page, Refused, name_key
from games.live import hub
from games.models import Claim, Group, Notice, Player, Presence, Profile, Puzzle, Result, Room
from games.models.history import KEPT_FOR
from games.rooms import changes, people
from games.state import Snapshot, database, profiles


def rooms_of(device: str) -> QuerySet[Room]:
    """Not a club's tables, whose names and seats are the teacher's."""
    seats = Player.objects.filter(device=device)
    return Room.objects.filter(id__in=seats.values("game__room"), event=None).order_by("id")


def delete_rooms(rooms: QuerySet[Room]) -> None:
    for code in rooms.values_list("code", flat=True):
        transaction.on_commit(partial(hub.announce, Page("room", code)))
    rooms.delete()


@transaction.atomic
def forget(device: str) -> None:
    """Rooms that were only this device's go. In the others its cards stay, nameless."""
    others = Player.objects.exclude(device__in=(device, ""))
    company = others.filter(game__room__in=rooms_of(device)).values("game__room")
    delete_rooms(rooms_of(device).exclude(id__in=company))
    for code in rooms_of(device).values_list("code", flat=True):
        room = changes.rearrange(code, lambda snapshot: None).room
        for seat in room.seated + room.waiting:
            if seat.device == device:
                changes.rearrange(code, partial(people.remove, player=seat.id, device=device))
        changes.rearrange(code, partial(_unname, device))
    for model in (Claim, Notice):
        model.objects.filter(device=device, event=None).delete()
    Result.objects.filter(device=device).delete()
    Puzzle.objects.filter(device=device).delete()
    Presence.objects.filter(device=device).exclude(left_at=None).delete()
    Profile.objects.filter(device=device, shared=False).delete()
    Profile.objects.filter(device=device).update(name="", options={})
    database.overwrite_deleted()


def _unname(device: str, snapshot: Snapshot) -> None:
    Player.objects.filter(game__room=snapshot.room.id, device=device).update(name="", device="")


def stop_sharing(device: str, name: str) -> None:
    """The history that was hidden comes back only to someone who knows whose it is."""
    profile = profiles.stored(device)
    if profile and profile.name and name_key(profile.name) != name_key(name):
        raise Refused("forbidden", "That is not the name that this device had.")
    Profile.objects.filter(device=device).update(shared=False, name=name)


def forget_old(now: datetime) -> None:
    long_ago = now - KEPT_FOR
    Profile.objects.filter(seen_at__lt=long_ago).delete()
    still_come = Profile.objects.values("device")
    Result.objects.filter(finished_at__lt=long_ago).exclude(device__in=still_come).delete()
    Puzzle.objects.filter(due_at__lt=long_ago).delete()
    played = Result.objects.filter(finished_at__gte=long_ago).exclude(group=None).values("group")
    Group.objects.filter(seen_at__lt=long_ago, rooms=None).exclude(id__in=played).delete()
