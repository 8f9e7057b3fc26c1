"""The host's care of the member list: renaming, merging and deleting."""

from datetime import datetime
from functools import partial

from django.db.models import QuerySet

from games.club import roster
from games.club.changes import changing_club, erasing_from
from games.club.models import Chair, Entry, Member, Night
from games.club.nights import attendance, tables
from games.common import Refused, name_key
from games.models import LoggedMove, Player
from games.rooms import changes, claims, people
from games.state import Snapshot


def rename(member: Member, name: str = "") -> None:
    if not name:
        raise Refused("malformed", "Type a name.")
    with changing_club(member.club):
        if member.club.members.filter(name_key=name_key(name)).exclude(id=member.id).exists():
            raise Refused("illegal", "Another member already has that name.")
        member.marks, member.name, member.name_key = _marks(member), name, name_key(name)
        member.save(update_fields=["marks", "name", "name_key"])
        _change_in_games(_chairs(member), name=name)


def rename_entry(night: Night, entry: Entry, name: str = "") -> None:
    """A rehearsal's names are its own."""
    if entry.member and not night.rehearsal:
        rename(entry.member, name)
    elif name:
        Entry.objects.filter(id=entry.id).update(own_name=name)
        _change_in_games(entry.chairs.all(), name=name)


def merge(duplicate: Member, kept: Member) -> None:
    """Give one member all of another's results, and delete the other."""
    with changing_club(kept.club):
        _keep_one_chair_a_round(duplicate, kept)
        for entry in duplicate.entries.all():
            twin = kept.entries.filter(night_id=entry.night_id).first()
            if twin is None:
                Entry.objects.filter(id=entry.id).update(member=kept)
                continue
            in_use = max(twin, entry, key=_liveliness)
            twin.device, twin.status, twin.no_device = (
                in_use.device,
                in_use.status,
                in_use.no_device,
            )
            twin.save()
            entry.chairs.update(entry=twin)
            claims.settle(entry.night.event, entry.id)
            entry.delete()
        played = kept.entries.filter(night__rehearsal=False).exclude(device="")
        latest = played.order_by("joined_at").last()
        kept.device = latest.device if latest else kept.device or duplicate.device
        kept.marks = f"{_marks(kept)} {_marks(duplicate)}"
        kept.save(update_fields=["device", "marks"])
        duplicate.delete()
        _change_in_games(_chairs(kept), name=kept.name)


def delete(member: Member) -> None:
    """The name goes from every game. The scores stay, nameless, so others' points hold."""
    with erasing_from(member.club):
        for entry in member.entries.all():
            attendance.remove(entry.night, entry)
        _change_in_games(_chairs(member), name="", device="")
        member.entries.update(device="", own_name="")
        member.delete()


def _marks(member: Member) -> str:
    """Someone who typed their name is known by it, so mark them before it changes."""
    return member.marks or roster.mark_of(roster.Pupil(member.name), member.club.code)


def _liveliness(entry: Entry) -> tuple[bool, bool, bool, datetime]:
    """Of one pupil's two entries in a night, the greater is the one they are using."""
    is_in = entry.status == Entry.Status.IN
    playing = entry.chairs.filter(player__game__finished_at=None, erased=False).exists()
    return is_in and playing, is_in, entry.status == Entry.Status.LEFT, entry.joined_at


def _chairs(member: Member) -> QuerySet[Chair]:
    return Chair.objects.filter(entry__member=member)


def _keep_one_chair_a_round(duplicate: Member, kept: Member) -> None:
    """A pupil who rejoined under another name has two chairs in a round, but played in one."""
    others = {(c.table.night_id, c.table.round): c for c in _chairs(kept).filter(erased=False)}
    for chair in _chairs(duplicate).filter(erased=False):
        if other := others.get((chair.table.night_id, chair.table.round)):
            spare = min(other, chair, key=lambda c: (_was_played(c), not c.table.void, c.id))
            if _was_played(spare) and not spare.table.night.rehearsal:
                raise Refused(
                    "illegal", "They have played in the same round, so they are two people."
                )
            if not spare.player.game.finished_at:
                tables.at_table(spare.entry, people.remove, Player.Status.SEATED)
            Chair.objects.filter(id=spare.id).update(erased=True)


def _was_played(chair: Chair) -> bool:
    turns = LoggedMove.objects.filter(player=chair.player, by_stand_in=False).exclude(box="")
    return not chair.table.void and (chair.paper_total is not None or turns.exists())


def _change_in_games(chairs: QuerySet[Chair], **columns: str) -> None:
    def change(player: int, snapshot: Snapshot) -> None:
        Player.objects.filter(id=player).update(**columns)

    for code, player in chairs.values_list("table__room__code", "player_id"):
        changes.rearrange(code, partial(change, player))
