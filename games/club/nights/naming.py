"""Giving a name to the device that has asked for it. All of these run inside `changing_night`."""

from functools import partial

from django.utils import timezone

from games.club.models import Entry, Member, Night
from games.club.nights import attendance, tables
from games.club.nights.seating import MAX_PARTY
from games.common import Refused
from games.live import presence
from games.rooms import claims, handover


def give(night: Night, entry: Entry, device: str) -> None:
    entry.device, entry.joined_at = device, timezone.now()
    entry.save()
    claims.settle(night.event, entry.id)
    if not night.rehearsal:  # there the teacher may try out any pupil's name
        Member.objects.filter(entries=entry).update(device=device)
    tables.at_table(entry, partial(handover.move_seat, device=device))
    attendance.let_in(night, entry)


def approve(night: Night, claim: int) -> None:
    asked = claims.find(night.event, claim)
    if night.entries.filter(device=asked.device).count() >= MAX_PARTY:
        raise Refused("illegal", "At most three can share a device.")
    give(night, night.entries.get(id=asked.wanted), asked.device)


def approve_all(night: Night) -> None:
    """Not a name whose own phone is here now: the host must look at that one."""
    here = presence.here(night.page)
    for entry_id, claim in dict(night.event.claims.values_list("wanted", "id")).items():
        entry = night.entries.get(id=entry_id)
        if entry.device not in here and entry.status != Entry.Status.REMOVED:
            approve(night, claim)


def decline(night: Night, claim: int) -> None:
    claims.find(night.event, claim).delete()
    _forget_unwanted(night)


def withdraw(night: Night, device: str) -> None:
    night.event.claims.filter(device=device).delete()
    _forget_unwanted(night)


def _forget_unwanted(night: Night) -> None:
    wanted = night.event.claims.values("wanted")
    night.entries.filter(status=Entry.Status.ASKING).exclude(id__in=wanted).delete()
