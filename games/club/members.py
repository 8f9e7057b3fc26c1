"""The host's care of the member list: renaming, merging and deleting."""

from datetime import datetime
from functools import partial

from games.club import roster
from games.club.changes import changing_club, erasing_from
from games.club.models import Chair, Entry, Member
from games.club.nights import attendance
from games.common import Refused, name_key
from games.models import Player
from games.rooms import changes
from games.state import Snapshot


def rename(member: Member, name: str = "") -> None:
    if not name:
        raise Refused("malformed", "Type a name.")
    with changing_club(member.club):
        if member.club.members.filter(name_key=name_key(name)).exclude(id=member.id).exists():
            raise Refused("illegal", "Another member already has that name.")
        member.marks, member.name, member.name_key = _marks(member), name, name_key(name)
        member.save(update_fields=["marks", "name", "name_key"])
        _change_in_games(member, name=name)


def merge(duplicate: Member, kept: Member) -> None:
    """Give one member all of another's results, and delete the other."""
    with changing_club(kept.club):
        if _rounds_played(duplicate) & _rounds_played(kept):
            raise Refused("illegal", "They have played in the same round, so they are two people.")
        for entry in duplicate.entries.all():
            twin = kept.entries.filter(night_id=entry.night_id).first()
            if twin is None:
                Entry.objects.filter(id=entry.id).update(member=kept)
                continue
            in_use = max(twin, entry, key=_liveliness)
            twin.device, twin.status = in_use.device, in_use.status
            twin.save()
            entry.chairs.update(entry=twin)
            entry.night.event.claims.filter(wanted=entry.id).update(wanted=twin.id)
            entry.delete()
        played = kept.entries.filter(night__rehearsal=False).exclude(device="")
        latest = played.order_by("joined_at").last()
        kept.device = latest.device if latest else kept.device or duplicate.device
        kept.marks = f"{_marks(kept)} {_marks(duplicate)}"
        kept.save(update_fields=["device", "marks"])
        duplicate.delete()
        _change_in_games(kept, name=kept.name)


def delete(member: Member) -> None:
    """The name goes from every game. The scores stay, nameless, so others' points hold."""
    with erasing_from(member.club):
        for entry in member.entries.all():
            attendance.remove(entry.night, entry)
        _change_in_games(member, name="", device="")
        member.entries.update(device="")
        member.delete()


def _marks(member: Member) -> str:
    """Someone who typed their name is known by it, so mark them before it changes."""
    return member.marks or roster.mark_of(roster.Pupil(member.name), member.club.code)


def _liveliness(entry: Entry) -> tuple[bool, bool, bool, datetime]:
    """Of one pupil's two entries in a night, the greater is the one they are using."""
    is_in = entry.status == Entry.Status.IN
    playing = entry.chairs.filter(player__game__finished_at=None).exists()
    return is_in and playing, is_in, entry.status == Entry.Status.LEFT, entry.joined_at


def _rounds_played(member: Member) -> set[tuple[int, int]]:
    chairs = Chair.objects.filter(entry__member=member)
    return set(chairs.values_list("table__night_id", "table__round"))


def _change_in_games(member: Member, **columns: str) -> None:
    def change(player: int, snapshot: Snapshot) -> None:
        Player.objects.filter(id=player).update(**columns)

    chairs = Chair.objects.filter(entry__member=member)
    for code, player in chairs.values_list("table__room__code", "player_id"):
        changes.rearrange(code, partial(change, player))
