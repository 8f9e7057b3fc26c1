"""Deciding which of a list's pupils the club does not have yet."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from games.club.roster.naming import final_names, shortened
from games.club.roster.pupils import Pupil
from games.common.names import name_key

NAME_DIGITS = 13
# So few that a great many surnames share them, and the mark does not give the surname away.
SURNAME_DIGITS = 3


@dataclass(frozen=True)
class Known:
    name: str
    mark: str
    """Recognises the pupil in a later list, even after a rename. Empty if the name was typed."""


def mark_of(pupil: Pupil, salt: str) -> str:
    """A long hash of the name that the club shows anyway, and a short one of any part left out."""
    shown = shortened(pupil.name)
    mark = _digest(salt, shown)[:NAME_DIGITS]
    if pupil.surname or shown != pupil.name:
        mark += _digest(salt, f"{pupil.name}\n{pupil.surname}")[:SURNAME_DIGITS]
    return mark


def _digest(salt: str, text: str) -> str:
    return hashlib.sha256(f"{salt}\n{name_key(text)}".encode()).hexdigest()


def new_members(pupils: Sequence[Pupil], existing: Sequence[Known], salt: str) -> list[Known]:
    """The members to add, in the list's order, with names that are free and fit."""
    everyone = _without_repeats(pupils)
    unmatched, recognised = _match_surely(everyone, existing, salt)
    others = [member for member in existing if member not in recognised]
    newcomers = _match_loosely(unmatched, others, salt)
    names = final_names(newcomers, everyone, [member.name for member in existing])
    return [Known(name, mark_of(pupil, salt)) for name, pupil in zip(names, newcomers, strict=True)]


def _without_repeats(pupils: Sequence[Pupil]) -> list[Pupil]:
    """A full name twice is one pupil. A first name twice is two, as many classes have."""
    kept, seen = [], set()
    for pupil in pupils:
        key = (name_key(pupil.name), name_key(pupil.surname))
        if key not in seen or (not pupil.surname and " " not in pupil.name):
            kept.append(pupil)
        seen.add(key)
    return kept


def _match_surely(
    pupils: Sequence[Pupil], existing: Sequence[Known], salt: str
) -> tuple[list[Pupil], set[Known]]:
    """The pupils that no member has the mark or the very name of, and the members that do."""
    rows_by_mark, members_by_mark = defaultdict(list), defaultdict(set)
    for row, pupil in enumerate(pupils):
        rows_by_mark[mark_of(pupil, salt)].append(row)
    for member in existing:
        members_by_mark[member.mark].add(member)
    by_name = {name_key(member.name): member for member in existing}

    unmatched: list[int] = []
    recognised: set[Known] = set()
    for mark, rows in rows_by_mark.items():
        members = members_by_mark[mark]
        first = pupils[rows[0]]
        if not first.surname and name_key(first.name) in by_name:
            members.add(by_name[name_key(first.name)])
        recognised |= members
        # Namesakes can share a mark, so they are counted, from those whose name is in use.
        in_use = tuple(name_key(member.name) for member in members)
        rows.sort(key=lambda row: not name_key(_full_name(pupils[row])).startswith(in_use))
        unmatched += rows[len(members) :]
    return [pupils[row] for row in sorted(unmatched)], recognised


def _match_loosely(pupils: Sequence[Pupil], members: Sequence[Known], salt: str) -> list[Pupil]:
    """The pupils left once each member has claimed one whose name they have in another form.

    The member may have typed "Mari T.", or come from a list with other columns.
    """
    rows_by_clue = defaultdict(list)
    for row, pupil in enumerate(pupils):
        for clue in _clues(pupil, salt):
            rows_by_clue[clue].append(row)
    claimed: set[int] = set()
    # "Mari T" chooses before "Mari", who could be any Mari.
    for member in sorted(members, key=lambda member: -len(member.name)):
        rows = rows_by_clue[member.mark]
        # A member with a known surname is not another Mari just for being called Mari.
        if len(member.mark) <= NAME_DIGITS:
            rows = rows + rows_by_clue[name_key(member.name).rstrip(".")]
        claimed.update(islice((row for row in rows if row not in claimed), 1))
    return [pupil for row, pupil in enumerate(pupils) if row not in claimed]


def _clues(pupil: Pupil, salt: str) -> list[str]:
    """The other names and marks that this pupil may already be a member under."""
    full = _full_name(pupil)
    if pupil.surname:
        names = [full[:length] for length in range(len(pupil.name), len(full) + 1)]
        forms = [Pupil(full), Pupil(pupil.name)]
    else:
        first, _, last = full.rpartition(" ")
        names = [shortened(full)]
        forms = [Pupil(first, last)] if first else []
    return [*map(name_key, names), *(mark_of(form, salt) for form in forms)]


def _full_name(pupil: Pupil) -> str:
    return f"{pupil.name} {pupil.surname}".rstrip()
