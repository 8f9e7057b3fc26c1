"""A club itself: making it, its hosts and their key, its nights, and deleting it."""

from typing import Any

from django.conf import settings
from django.db import transaction

from games.club.changes import changing_club, erasing_from
from games.club.models import Club, Entry, Host, Night, new_key
from games.club.nights import nicknames
from games.common import Refused, Visitor, addresses, is_code, limits
from games.common.codes import new_code
from games.common.devices import new_secret
from games.models import Deal, Event
from games.rooms.opening import free_code

REHEARSAL_BOTS = 11


def not_the_host() -> Refused:
    return Refused("forbidden", "Only the club's host can open this. Enter the host's key.")


@transaction.atomic
def create_club(name: str, device: str) -> Club:
    while Club.objects.filter(code=(code := new_code())).exists():
        pass
    club = Club.objects.create(code=code, name=name)
    Host.objects.create(club=club, device=device)
    return club


def hosted_by(device: str) -> list[Club]:
    return list(Club.objects.filter(hosts__device=device).order_by("-id"))


def unfinished_nights(device: str) -> list[Night]:
    """Those that this device has joined as a pupil."""
    nights = Night.objects.filter(entries__device=device).exclude(state=Night.State.FINISHED)
    return list(nights.select_related("club", "event").distinct().order_by("-id")[:3])


def own_club(code: str, device: str) -> Club:
    """Says the same of another's club and of none, so there is nothing to guess at."""
    club = Club.objects.filter(code=code, hosts__device=device).first() if is_code(code) else None
    if club is None:
        raise not_the_host()
    return club


def club_with_key(typed: str, visitor: Visitor) -> Club:
    """The key may be typed in any case and spacing, or pasted as its link."""
    key = "".join(filter(str.isalnum, typed.rpartition("key=")[2])).upper()

    def find() -> Club:
        club = Club.objects.filter(key=key).first()
        if club is None:
            raise Refused("forbidden", "No club has that key. It may have been replaced.")
        return club

    # A key is too long to guess, so the right one always works.
    return limits.look_up(visitor, find, lambda club: True)


def add_host(club: Club, device: str) -> None:
    with changing_club(club):
        Host.objects.get_or_create(club=club, device=device)


def replace_key(club: Club, device: str) -> None:
    """Also shuts out every other device that had used the old key, or a projector's link."""
    with changing_club(club):
        Club.objects.filter(id=club.id).update(key=new_key())
        club.hosts.exclude(device=device).delete()
        for night in club.nights.all():
            Night.objects.filter(id=night.id).update(screen_key=new_secret())


def set_details(club: Club, **details: Any) -> None:
    with changing_club(club):
        Club.objects.filter(id=club.id).update(**details)


def origin(club: Club, visitor: Visitor) -> str:
    """Where pupils' phones reach the server: the host's choice, while the laptop still has it."""
    if club.address in addresses.lan_addresses() and not settings.PUBLIC_URL:
        return addresses.with_host(visitor.origin, club.address)
    return visitor.origin


@transaction.atomic
def open_night(club: Club, language: str, *, rehearsal: bool = False, **options: Any) -> Night:
    event = Event.objects.create(kind="night", code=free_code())
    zones = club.nights.exclude(zone="").order_by("id").values_list("zone", flat=True)
    options.setdefault("zone", zones.last() or "")
    night = Night.objects.create(club=club, event=event, rehearsal=rehearsal, **options)
    taken = set(club.members.values_list("name_key", flat=True))
    for name in nicknames.generate(REHEARSAL_BOTS if rehearsal else 0, language, taken):
        Entry.objects.create(night=night, own_name=name)
    return night


def delete_night(night: Night) -> None:
    with erasing_from(night.club):
        _delete_events(night=night)


def delete_club(club: Club) -> None:
    with erasing_from(club):
        _delete_events(night__club=club)
        club.delete()


def _delete_events(**which: object) -> None:
    events = Event.objects.filter(**which)
    Deal.objects.filter(gate__event__in=events).delete()
    events.delete()
