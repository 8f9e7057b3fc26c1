"""Which devices are which members: by the code on a pupil's card, or by having had the name.

A card proves who somebody is. A name that was only picked from the list is good for playing.
"""

import secrets

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.club.changes import changing_club
from games.club.models import CARD_DIGITS, Club, Member, MemberDevice
from games.common import Refused, Visitor, limits
from games.models import Device, rows
from games.state import people

# No code begins with 0, which a spreadsheet would drop.
LOWEST = 10 ** (CARD_DIGITS - 1)


def issue(club: Club, language: str) -> list[Member]:
    """All the members, each with a code."""
    if club.members.filter(card=None).exists():
        with changing_club(club):
            _give_codes(club, club.members.filter(card=None))
    return club.members_by_name(language)


def replace(member: Member) -> None:
    """Also shuts out the devices that the old code had let in."""
    with changing_club(member.club):
        _give_codes(member.club, member.club.members.filter(id=member.id))
        member.devices.filter(picked=False).delete()
        member.devices.update(card_at=None, card_for="")


def _give_codes(club: Club, members: QuerySet[Member]) -> None:
    taken = set(club.members.values_list("card", flat=True))
    for member in list(members.values_list("id", flat=True)):
        while (code := str(LOWEST + secrets.randbelow(9 * LOWEST))) in taken:
            pass
        taken.add(code)
        rows.update(Member, {"id": member}, card=code)


def enter(club: Club | None, visitor: Visitor, typed: str, at: str = "") -> Member:
    """This device is that member now. `at` is the code of the night or homework that it is for."""
    if club is None:
        limits.WRONG_CARDS.spend(visitor.device)
        raise _wrong()
    member = _look_up(club, visitor, "".join(filter(str.isdecimal, typed[:100])))
    with changing_club(club):
        if not club.members.filter(id=member.id, card=member.card).exists():
            raise _wrong()
        shown = {"card_at": timezone.now(), "card_for": at}
        MemberDevice.objects.update_or_create(member=member, device=visitor.device, defaults=shown)
        _see_if_shared(visitor.device)
    return member


def _look_up(club: Club, visitor: Visitor, code: str) -> Member:
    """Past a limit, right codes are refused like wrong ones. Devices that the club knows are
    counted apart, so a guesser on the school's address cannot shut the class out."""
    is_known = MemberDevice.objects.filter(member__club=club, device=visitor.device).exists()
    counts = [
        (limits.WRONG_CARDS, visitor.device),
        (limits.ADDRESS_WRONG_CARDS, f"{club.code} {is_known} {visitor.address}"),
        (limits.CLUB_WRONG_CARDS, f"{club.code} {is_known}"),
    ]
    if any(limit.is_spent(who) for limit, who in counts):
        raise Refused("too_fast", "Too many wrong numbers. Wait a while, or go on with your name.")
    if member := club.members.filter(card=code).first():
        return member
    for limit, who in counts:
        limit.spend(who)
    raise _wrong()


def _wrong() -> Refused:
    return Refused("forbidden", "No card here has that number. Look at it again.")


def _by_card(at: str) -> Q:
    """On a shared device a card lasts for one night or homework, and waits a moment for which."""
    is_shared = Exists(Device.objects.filter(id=OuterRef("device"), shared=True))
    just_now = Q(card_for="", card_at__gt=timezone.now() - people.SITTING)
    return Q(card_at__isnull=False) & (~is_shared | just_now | Q(card_for=at or None))


def known(at: str = "") -> QuerySet[MemberDevice]:
    return MemberDevice.objects.filter(Q(picked=True) | _by_card(at))


def proven(club: Club, device: str, at: str = "") -> list[Member]:
    """The members whose cards this device has shown, the latest first."""
    shown = MemberDevice.objects.filter(_by_card(at), member__club=club, device=device)
    return [row.member for row in shown.select_related("member").order_by("-card_at", "-id")]


def use(member: Member, device: str, at: str) -> None:
    """Settles which night or homework the card was for, should the device be shared."""
    member.devices.filter(device=device).update(card_for=at)


def note_picked(member: Member, device: str) -> None:
    """Whichever device had picked the name before must ask for it from now on."""
    for other in member.devices.filter(picked=True).exclude(device=device):
        unpick(member, other.device)
    MemberDevice.objects.update_or_create(member=member, device=device, defaults={"picked": True})
    _see_if_shared(device)


def unpick(member: Member, device: str) -> None:
    member.devices.filter(device=device, card_at=None).delete()
    member.devices.filter(device=device).update(picked=False)


def _see_if_shared(device: str) -> None:
    """One child may be in two clubs, under one name."""
    if Member.objects.filter(devices__device=device).values("name_key").distinct().count() > 1:
        people.mark_shared(device)
