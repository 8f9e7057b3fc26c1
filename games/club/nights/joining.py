"""Pupils coming to a night and leaving it. All of these run inside `changing_night`."""

from django.db.models import Q
from django.utils import timezone

from games.club.models import Entry, Member, Night
from games.club.nights import nicknames, rounds
from games.club.nights.seating import MAX_PARTY
from games.common.names import name_key
from games.common.refusals import Refused
from games.live import presence
from games.rooms import handover, people

MAX_PUPILS = 500


def join(night: Night, device: str, name: str, language: str, *, another: bool = False) -> None:
    """Without a name: the members this device has been before, or else a new nickname."""
    own = list(night.entries.filter(device=device).exclude(status=Entry.Status.REMOVED))
    if own and not another:
        for entry in own:
            _come_back(entry)
        return
    if not night.joining_is_open:
        raise Refused("forbidden", "Joining is closed. Ask the teacher to open it.")
    if night.entries.filter(device=device, status=Entry.Status.REMOVED).exists():
        raise Refused("forbidden", "The host has taken you out. Ask them to let you back in.")
    if len(own) + another * night.entries.filter(claimant=device).count() >= MAX_PARTY:
        raise Refused("illegal", "At most three can share a device.")
    if night.entries.count() >= MAX_PUPILS:
        raise Refused("illegal", "A night can have at most %(most)s players.", most=MAX_PUPILS)
    if not another:
        _withdraw_claims(night, device)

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
    if entry.device == device:
        _come_back(entry)
    elif entry.device or member.device not in ("", device):
        Entry.objects.filter(id=entry.id).update(claimant=device)
    else:
        _give_to(entry, device)


def _withdraw_claims(night: Night, device: str) -> None:
    for entry in night.entries.filter(claimant=device):
        decline(entry)


def _give_to(entry: Entry, device: str) -> None:
    entry.device, entry.claimant, entry.joined_at = device, "", timezone.now()
    entry.save()
    if not entry.night.rehearsal:  # there the teacher may try out any pupil's name
        Member.objects.filter(entries=entry).update(device=device)
    rounds.at_table(entry, lambda snapshot, player: handover.move_seat(player, device))
    let_in(entry)


def _come_back(entry: Entry) -> None:
    if entry.status == Entry.Status.LEFT:
        let_in(entry)


def approve(entry: Entry) -> None:
    if not entry.claimant:
        raise Refused("illegal", "Nobody is asking for that seat.")
    if entry.night.entries.filter(device=entry.claimant).count() >= MAX_PARTY:
        raise Refused("illegal", "At most three can share a device.")
    _give_to(entry, entry.claimant)


def approve_all(night: Night) -> None:
    """Not a name whose own phone is here now: the host must look at that one."""
    here = presence.here(night.page)
    for entry in night.entries.exclude(claimant="").exclude(status=Entry.Status.REMOVED):
        if entry.device not in here:
            approve(entry)


def decline(entry: Entry) -> None:
    if entry.status == Entry.Status.ASKING:
        entry.delete()
    else:
        Entry.objects.filter(id=entry.id).update(claimant="")


def leave(night: Night, device: str) -> None:
    """Their results stay, and a bot plays out their game."""
    if not night.entries.filter(Q(device=device) | Q(claimant=device)).exists():
        raise Refused("illegal", "That player is not in the game.")
    _withdraw_claims(night, device)
    for entry in night.entries.filter(device=device, status=Entry.Status.IN):
        Entry.objects.filter(id=entry.id).update(status=Entry.Status.LEFT)
        play_out(entry)


def play_out(entry: Entry) -> None:
    rounds.at_table(entry, people.stand_in, status="seated")


def remove(entry: Entry) -> None:
    Entry.objects.filter(id=entry.id).update(status=Entry.Status.REMOVED, claimant="")
    rounds.take_from_table(entry)


def let_in(entry: Entry) -> None:
    if not (entry.device or entry.bot_name):
        raise Refused("illegal", "That player is not in the game.")
    Entry.objects.filter(id=entry.id).update(status=Entry.Status.IN, joined_at=timezone.now())
    rounds.at_table(entry, people.admit, status="left")
    if not entry.bot_name:
        rounds.at_table(entry, people.come_back, status="seated")
