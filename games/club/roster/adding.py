"""Making members of a list's pupils."""

from collections.abc import Sequence

from games.club import roster
from games.club.changes import changing_club
from games.club.models import Club, Member
from games.common.names import name_key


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
        club.check_room_for(len(added))
        Member.objects.bulk_create(added)
    return [member.name for member in added]
