"""A pupil coming to a night. It runs inside `changing_night`."""

from games.club.models import Entry, Member, Night
from games.club.nights import attendance, naming, nicknames
from games.club.nights.seating import MAX_PARTY
from games.common import Refused, name_key
from games.rooms import claims

MAX_PUPILS = 500


def join(night: Night, device: str, language: str, name: str = "", another: bool = False) -> None:
    """Without a name: the members this device has been before, or else a new nickname."""
    own = list(night.entries.filter(device=device).select_related("member"))
    taking_part = [entry for entry in own if entry.status != Entry.Status.REMOVED]
    named = [entry for entry in taking_part if name_key(entry.name) == name_key(name)]
    if named or (taking_part and not another):
        for entry in named or taking_part:
            if entry.status == Entry.Status.LEFT:
                attendance.let_in(night, entry)
        return
    entry_tonight = entry_named(night, name)
    # A locked door keeps newcomers out, not a pupil who is in and has to change phones.
    is_in = entry_tonight and (entry_tonight.device or entry_tonight.no_device)
    if not (night.joining_is_open or (is_in and night.is_on)):
        raise Refused("forbidden", "Joining is closed. Ask the teacher to open it.")
    if len(own) > len(taking_part):
        raise Refused("forbidden", "The host has taken you out. Ask them to let you back in.")
    asked_for = night.event.claims.filter(device=device).count() if another else 0
    if len(own) + asked_for >= MAX_PARTY:
        raise Refused("illegal", "At most three can share a device.")
    if not entry_tonight:
        check_space(night)
    if not another:
        naming.withdraw(night, device, but=entry_tonight)

    known = night.club.members.filter(device=device).order_by("-id")[:MAX_PARTY]
    entries = [] if name or another else [_entry_of(night, member) for member in known]
    for entry in entries or [entry_tonight or _new_entry(night, name, language)]:
        # Somebody who is here on paper may have results already, so their name is not free.
        if entry.holder == device or not (entry.holder or entry.no_device):
            naming.give(night, entry, device)
        else:
            claims.ask(night.event, entry.id, device)


def check_space(night: Night) -> None:
    if night.entries.count() >= MAX_PUPILS:
        raise Refused("illegal", "A night can have at most %(most)s players.", most=MAX_PUPILS)


def entry_named(night: Night, name: str, bots_too: bool = False) -> Entry | None:
    if not name:
        return None
    if not night.rehearsal:
        return night.entries.filter(member__name_key=name_key(name)).first()
    people = (one for one in night.entries.select_related("member") if bots_too or not one.is_bot)
    return next((entry for entry in people if name_key(entry.name) == name_key(name)), None)


def _entry_of(night: Night, member: Member) -> Entry:
    return night.entries.get_or_create(member=member, defaults={"status": Entry.Status.ASKING})[0]


def _new_entry(night: Night, name: str, language: str) -> Entry:
    club = night.club
    member = club.member_named(name)
    # Whoever has played before keeps their name, and with it their season.
    if name and night.naming == Night.Naming.NICKNAMES and not (member and member.device):
        raise Refused("forbidden", "Tonight everybody gets a nickname.")
    if night.naming == Night.Naming.LIST and not member:
        raise Refused("forbidden", "Pick your name from the list.")
    if not name:
        taken = set(club.members.values_list("name_key", flat=True))
        taken.update(map(name_key, night.entries.values_list("own_name", flat=True)))
        [name] = nicknames.generate(1, language, taken)
    return enrol(night, name, member)


def enrol(night: Night, name: str, member: Member | None) -> Entry:
    """`member` is the club's of that name, if it has one."""
    club = night.club
    if member:
        return _entry_of(night, member)
    if night.rehearsal:
        return night.entries.create(own_name=name, status=Entry.Status.ASKING)
    club.check_room_for(1)
    member = club.members.create(name=name, name_key=name_key(name))
    return night.entries.create(member=member, newcomer=True, status=Entry.Status.ASKING)
