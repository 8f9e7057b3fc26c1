"""The host's care of the member list: adding a roster, renaming, merging and deleting."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from games import play
from games.club import roster, rounds
from games.club.changes import changing_club, erasing_from
from games.club.models import Chair, Club, Entry, Member
from games.models import Player
from games.names import name_key
from games.refusals import Refused
from games.snapshots import Snapshot

MAX_MEMBERS = 3000


def check_room_for(club: Club, newcomers: int) -> None:
    if club.members.count() + newcomers > MAX_MEMBERS:
        raise Refused("illegal", "A club can have at most %(most)s members.", most=MAX_MEMBERS)


def add_roster(club: Club, pupils: Sequence[roster.Pupil]) -> list[str]:
    """Returns the names that were added."""
    # Worked out before the lock, since a long list takes a moment and games must not wait.
    existing = [
        roster.Known(name, mark)
        for name, marks in club.members.values_list("name", "marks")
        for mark in marks.split() or [""]
    ]
    newcomers = roster.new_members(pupils, existing, club.code)
    with changing_club(club):
        taken = set(club.members.values_list("name_key", flat=True))
        added = [
            Member(club=club, name=new.name, name_key=name_key(new.name), marks=new.mark)
            for new in newcomers
            if name_key(new.name) not in taken
        ]
        check_room_for(club, len(added))
        Member.objects.bulk_create(added)
    return [member.name for member in added]


def rename(member: Member, name: str) -> None:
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
            rounds.take_from_table(entry)
        _change_in_games(member, name="", device="")
        member.entries.update(status=Entry.Status.REMOVED, device="", claimant="")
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
        play.rearrange(code, partial(change, player))
