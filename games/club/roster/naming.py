"""The name a pupil gets in the club: as short as still tells them apart."""

from collections import Counter
from collections.abc import Iterable, Sequence

from games.club.roster.pupils import Pupil
from games.common.names import MAX_NAME, clean_name, name_key, numbered
from games.common.refusals import Refused

# Even a very long first name leaves room for this much of the surname.
SURNAME_ROOM = 3


def shortened(name: str, longest: int = MAX_NAME) -> str:
    """The name itself if it fits. If not, its last words become initials, and then it is cut.

    >>> shortened("Anna-Maria Elisabeth Kuusk-Tammepuu")
    'Anna-Maria Elisabeth K'
    """
    words = name.split(" ")
    for index in range(len(words) - 1, 0, -1):
        if not _fits(" ".join(words), longest):
            words[index] = words[index][0]
    name = " ".join(words)
    while not _fits(name, longest):
        name = name[:-1][:longest].rstrip(" -")
    return name


def _fits(name: str, longest: int) -> bool:
    # Not by len(), which would miscount an emoji and allow a cut in the middle of one.
    try:
        clean_name(name, longest)
    except Refused:
        return False
    return True


def final_names(
    newcomers: Sequence[Pupil], everyone: Iterable[Pupil], names_in_use: Iterable[str]
) -> list[str]:
    """A free name for each newcomer. `everyone` is the whole list, newcomers included."""
    taken = {name_key(name) for name in names_in_use}
    sharing = Counter(name_key(form) for pupil in everyone for form in _forms(pupil))
    # Beside a member "Mari Ta", both "Mari" and "Mari T" would be unclear.
    unclear = {
        key[:length]
        for key in taken
        for length in range(1, len(key) + 1)
        if " " in (key + " ")[: length + 1]
    }
    names = []
    for pupil in newcomers:
        forms = _forms(pupil)
        clear = (f for f in forms if sharing[name_key(f)] == 1 and name_key(f) not in unclear)
        names.append(numbered(next(clear, forms[-1]), taken))
        taken.add(name_key(names[-1]))
    return names


def _forms(pupil: Pupil) -> list[str]:
    """From the shortest: "Mari", "Mari T", "Mari Ta" and so on, as far as there is room."""
    first = shortened(pupil.name, MAX_NAME - 1 - SURNAME_ROOM)
    starts = (pupil.surname[:length] for length in range(1, min(len(pupil.surname), MAX_NAME) + 1))
    longer = (f"{first} {start}" for start in starts if not start.endswith((" ", "-")))
    return [shortened(pupil.name), *(form for form in longer if _fits(form, MAX_NAME))]
