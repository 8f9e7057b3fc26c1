"""A proposal with the host's ticks and corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from games.club.roster.marks import mark_of
from games.club.roster.matching import Known
from games.club.roster.proposal import Candidate
from games.club.roster.pupils import Pupil
from games.common import Refused
from games.common.names import clean_name, name_key


class Group(StrEnum):
    """In the order shown."""

    TO_CHECK = "to_check"
    NEW = "new"
    MEMBERS = "members"
    LEFT_OUT = "left_out"


class Edit(NamedTuple):
    ticked: bool
    name: str


@dataclass(frozen=True)
class Item:
    number: int
    """The candidate's place in the proposal, by which the form names it."""
    candidate: Candidate
    edit: Edit
    error: Refused | None = None

    @property
    def group(self) -> Group:
        candidate = self.candidate
        if candidate.is_member:
            return Group.MEMBERS
        if candidate.line.doubt:
            return Group.TO_CHECK
        if candidate.line.left_out:
            return Group.LEFT_OUT
        return Group.TO_CHECK if candidate.match or candidate.repeated else Group.NEW

    @property
    def is_edited(self) -> bool:
        return self.edit != (self.candidate.wanted, self.candidate.name)


def items_of(candidates: Sequence[Candidate], edits: Mapping[int, Edit]) -> list[Item]:
    items = [
        Item(number, candidate, edits.get(number, Edit(candidate.wanted, candidate.name)))
        for number, candidate in enumerate(candidates)
    ]
    return sorted(items, key=lambda item: list(Group).index(item.group))


def all_new_ticked(items: Sequence[Item], ticked: bool) -> list[Item]:
    return [
        replace(item, edit=Edit(ticked, item.edit.name)) if item.group == Group.NEW else item
        for item in items
    ]


def checked(
    items: Sequence[Item], before: Sequence[Known], since: Sequence[Known], salt: str
) -> tuple[list[Item], list[Known]]:
    """The items with their errors, and the members to make if there is none.

    The club's members are parted at the first preview. One who was made since, with the same name
    and mark, is the work of this very form, which has been sent twice.
    """
    taken = {name_key(member.name) for member in before}
    later = {name_key(member.name): member for member in since}
    errors, newcomers = {}, {}
    # Whoever's name was corrected is the one to be told that it is taken.
    for item in sorted(items, key=lambda item: item.is_edited):
        try:
            if item.edit.ticked and (name := clean_name(item.edit.name)):
                new, key = (
                    Known(name, item.candidate.mark or mark_of(Pupil(name), salt)),
                    name_key(name),
                )
                if key in taken or later.get(key, new) != new:
                    raise Refused("illegal", "Another member already has that name.")
                taken.add(key)
                newcomers[item.number] = new
        except Refused as error:
            errors[item.number] = error
    with_errors = [replace(item, error=errors.get(item.number)) for item in items]
    return with_errors, [newcomers[number] for number in sorted(newcomers)]
