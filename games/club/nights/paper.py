"""Pupils with no device, and totals from paper cards. It runs inside `changing_night`."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from games.club.models import Chair, Entry, Member, Night
from games.club.nights import attendance, joining, tables
from games.club.nights.steering import check_not_over
from games.common import Refused
from games.engine import pad
from games.engine.dice import REAL
from games.engine.rules import RULE_SETS
from games.models import Player
from games.rooms import claims, people

# Of a full card. Outside these a total is queried, and then taken.
LIKELY = {"classic": range(80, 401), "official": range(80, 401), "yatzy": range(80, 321)}


def present(night: Night, name: str = "") -> None:
    check_not_over(night)
    if not name:
        raise Refused("malformed", "Type a name.")
    entry = joining.entry_named(night, name)
    if entry is None:
        joining.check_space(night)
        entry = joining.enrol(night, name, night.club.member_named(name))
    here = {"status": Entry.Status.IN, "joined_at": timezone.now()}
    Entry.objects.filter(id=entry.id).update(no_device=True, device="", **here)
    claims.settle(night.event, entry.id)


def tick(night: Night, ticked: Iterable[Member]) -> None:
    """Of the class list, these are here with no device, and the others are not."""
    new = {member.id: member for member in ticked}
    for entry in night.entries.filter(no_device=True, status=Entry.Status.IN).exclude(member=None):
        if new.pop(entry.member_id or 0, None) is None:
            Entry.objects.filter(id=entry.id).update(status=Entry.Status.LEFT)
            attendance.play_out(night, entry)
    for member in new.values():
        present(night, member.name)


def chairs(night: Night, round: int) -> QuerySet[Chair]:
    """Those that can have a paper total: the server knows the result at any other."""
    real = Chair.objects.filter(table__night=night, table__round=round, table__room__dice=REAL.id)
    return real.select_related("table__room", "entry__member", "player").order_by("table", "id")


def set_total(night: Night, name: str = "", total: int | None = None, round: int = 0) -> None:
    """With no total, the one that was typed is taken away."""
    entry = joining.entry_named(night, name, bots_too=True)
    if entry is None:
        raise Refused("malformed", "Nobody of that name is here tonight.")
    chair = chairs(night, round or night.round).filter(entry=entry).order_by("erased").first()
    if chair is None:
        raise Refused("illegal", "%(name)s did not play on paper in that round.", name=entry.name)
    possible = pad.totals(RULE_SETS[chair.table.room.rules])
    if total is not None and total not in possible:
        raise Refused(
            "malformed",
            "No card adds up to that. A total is from %(least)s to %(most)s.",
            least=possible[0],
            most=possible[-1],
        )
    Chair.objects.filter(id=chair.id).update(paper_total=total)
    if total is not None and chair.table.round == night.round:
        tables.at_table(entry, people.leave, Player.Status.SEATED)  # the table waits no longer
