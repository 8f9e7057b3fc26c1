"""A pupil coming to a night. It runs inside `changing_night`."""

from games.club.models import Entry, Member, Night
from games.club.nights import attendance, naming, nicknames
from games.club.nights.seating import MAX_PARTY
from games.common import Refused, name_key
from games.rooms import claims

MAX_PUPILS = 500


def join(night: Night, device: str, language: str, name: str = "", another: bool = False) -> None:
    """Without a name: the members this device has been before, or else a new nickname."""
    own = list(night.entries.filter(device=device).exclude(status=Entry.Status.REMOVED))
    if own and not another:
        for entry in own:
            if entry.status == Entry.Status.LEFT:
                attendance.let_in(night, entry)
        return
    if not night.joining_is_open:
        raise Refused("forbidden", "Joining is closed. Ask the teacher to open it.")
    if night.entries.filter(device=device, status=Entry.Status.REMOVED).exists():
        raise Refused("forbidden", "The host has taken you out. Ask them to let you back in.")
    if len(own) + another * night.event.claims.filter(device=device).count() >= MAX_PARTY:
        raise Refused("illegal", "At most three can share a device.")
    if night.entries.count() >= MAX_PUPILS:
        raise Refused("illegal", "A night can have at most %(most)s players.", most=MAX_PUPILS)
    if not another:
        naming.withdraw(night, device)

    known = (
        [] if name or another else list(night.club.members.filter(device=device).order_by("-id"))
    )
    for member in known[:MAX_PARTY] or [_member_named(night, name, language)]:
        _enter(night, member, device)


def _member_named(night: Night, name: str, language: str) -> Member:
    club = night.club
    member = club.members.filter(name_key=name_key(name)).first()
    # Whoever has played before keeps their name, and with it their season.
    if name and night.naming == Night.Naming.NICKNAMES and not (member and member.device):
        raise Refused("forbidden", "Tonight everybody gets a nickname.")
    if member:
        return member
    if night.naming == Night.Naming.LIST:
        raise Refused("forbidden", "Pick your name from the list.")
    club.check_room_for(1)
    taken = set(club.members.values_list("name_key", flat=True))
    name = name or nicknames.generate(1, language, taken)[0]
    return club.members.create(name=name, name_key=name_key(name))


def _enter(night: Night, member: Member, device: str) -> None:
    entry, _ = night.entries.get_or_create(member=member, defaults={"status": Entry.Status.ASKING})
    if (entry.device or member.device) not in ("", device):
        claims.ask(night.event, entry.id, device)
    else:
        naming.give(night, entry, device)
