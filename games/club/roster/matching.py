"""Which of a list's pupils seem to be members already."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from games.club.roster.marks import NAME_DIGITS, marks_of
from games.club.roster.naming import shortened
from games.club.roster.pupils import Pupil
from games.common.names import name_key


@dataclass(frozen=True)
class Known:
    """A member, once for each of their marks."""

    name: str
    mark: str
    """Empty if the name was typed."""


@dataclass(frozen=True)
class Match:
    member: str
    believed: bool
    """False where it may as well be another class's namesake."""


def matches(pupils: Sequence[Pupil], members: Sequence[Known], salt: str) -> dict[int, Match]:
    """By the pupil's place in the list. The surest likenesses choose first."""
    if not members:
        return {}
    marks = [marks_of(pupil, salt) for pupil in pupils]
    found: dict[int, Known] = {}

    def pair(
        clues_of_pupil: Callable[[int], Iterable[str]],
        clues_of_member: Callable[[Known], Iterable[str]],
        fits: Callable[[Pupil, Known], bool] = lambda pupil, member: True,
    ) -> None:
        # "Mari T" chooses before "Mari", who could be any Mari.
        free = sorted(set(members) - set(found.values()), key=lambda m: (-len(m.name), m.name))
        rows = defaultdict(list)
        for row in range(len(pupils)) if free else ():
            for clue in () if row in found else clues_of_pupil(row):
                rows[clue].append(row)
        for member in free:
            alike = (row for clue in clues_of_member(member) for row in rows[clue])
            open_rows = (row for row in alike if row not in found and fits(pupils[row], member))
            if (chosen := next(open_rows, None)) is not None:
                found[chosen] = member

    # Namesakes can share a mark, so those whose name is in use go first.
    pair(marks.__getitem__, lambda member: [member.mark], _is_called)
    pair(marks.__getitem__, lambda member: [member.mark])
    _pair_by_the_very_name(pupils, members, found)
    pair(lambda row: _other_forms(pupils[row], salt), _as_a_whole)
    by_more_than_a_first_name = {row for row in found if " " in pupils[row].full_name}
    pair(lambda row: _first_names(pupils[row], salt), lambda member: _as_first_name(member, salt))
    pair(lambda row: [] if pupils[row].surname else marks[row], lambda m: _parts_of(m, salt))

    # A first name proves little, unless the list as a whole is of the same pupils.
    same_class = 2 * len(found) >= min(len(pupils), len({member.name for member in members}))

    def believed(row: int, member: Known) -> bool:
        alike = name_key(member.name) == name_key(pupils[row].name) or any(
            member.mark.startswith(mark[:NAME_DIGITS]) for mark in marks[row]
        )
        return row in by_more_than_a_first_name or (same_class and (alike or len(found) > 1))

    return {row: Match(member.name, believed(row, member)) for row, member in found.items()}


def _is_called(pupil: Pupil, member: Known) -> bool:
    return name_key(pupil.full_name).startswith(name_key(member.name))


def _pair_by_the_very_name(
    pupils: Sequence[Pupil], members: Sequence[Known], found: dict[int, Known]
) -> None:
    """Also a member whom another name has found by its mark, as the club's own CSV can have."""
    by_name = {name_key(member.name): member for member in members}
    used = {name_key(m.name) for row, m in found.items() if _is_called(pupils[row], m)}
    for row, pupil in enumerate(pupils):
        key = name_key(shortened(pupil.name))
        if row not in found and not pupil.surname and key in by_name and key not in used:
            found[row] = by_name[key]
            used.add(key)


def _ways_to_part(pupil: Pupil) -> list[Pupil]:
    """Into first name and surname. In one cell, either may come first."""
    if pupil.surname or " " not in pupil.name:
        return [pupil] if pupil.surname else []
    surname, _, first = (part.strip() for part in pupil.name.partition(","))
    if surname and first:
        return [Pupil(first, surname)]
    head, _, last = pupil.name.rpartition(" ")
    surname, _, rest = pupil.name.partition(" ")
    return [Pupil(head, last), Pupil(rest, surname)]


def _other_forms(pupil: Pupil, salt: str) -> Iterable[str]:
    """The marks of "Tamm, Mari" and the like, and what she may have typed, such as "Mari T"."""
    for parted in _ways_to_part(pupil):
        first, surname, full = parted.name, parted.surname, parted.full_name
        for form in (parted, *map(Pupil, (full, f"{surname}, {first}", f"{surname} {first}"))):
            yield from marks_of(form, salt)
            yield from () if form.surname else [name_key(form.name)]
        if surname[0].isalpha():
            key = name_key(full)
            yield from (key[:end] for end in range(len(name_key(first)) + 2, len(key)))


def _as_a_whole(member: Known) -> list[str]:
    # A member with a known surname is not another Mari T just for being called so.
    knows_surname = len(member.mark) > NAME_DIGITS
    return [member.mark] if knows_surname else [member.mark, name_key(member.name).rstrip(".")]


def _first_names(pupil: Pupil, salt: str) -> list[str]:
    return [mark for parted in _ways_to_part(pupil) for mark in marks_of(Pupil(parted.name), salt)]


def _as_first_name(member: Known, salt: str) -> list[str]:
    """Of a member who is known by nothing more."""
    knows_surname = len(member.mark) > NAME_DIGITS
    return [] if knows_surname else [member.mark, *marks_of(Pupil(member.name), salt)]


def _parts_of(member: Known, salt: str) -> list[str]:
    """For a list that has first names only."""
    return [member.mark[:NAME_DIGITS], *_first_names(Pupil(member.name), salt)]
