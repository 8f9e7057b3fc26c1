"""Short hashes by which a later list recognises a member, even after a rename."""

import hashlib
import re
import unicodedata

from games.club.roster.naming import abbreviated
from games.club.roster.pupils import Pupil
from games.common.names import name_key

NAME_DIGITS = 13
# So few that a great many surnames share them, and the mark does not give the surname away.
SURNAME_DIGITS = 3

_JOINER_IN_WORD = re.compile("\u200c|\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff])")


def mark_of(pupil: Pupil, salt: str) -> str:
    """A long hash of the name, and a short one of any part that the club does not keep."""
    return marks_of(pupil, salt)[0]


def marks_of(pupil: Pupil, salt: str) -> list[str]:
    """Those that this pupil may be stored under."""
    shown, whole = abbreviated(pupil.name), f"{pupil.name}\n{pupil.surname}"
    has_more = pupil.surname or shown != pupil.name
    return [
        _digest(salt, key(shown))[:NAME_DIGITS]
        + (_digest(salt, key(whole))[:SURNAME_DIGITS] if has_more else "")
        for key in (name_key, _first_key)
    ]


def _first_key(name: str) -> str:
    """What version 1.0 hashed. Its marks are still in use, and a hash cannot be made again."""
    plain = unicodedata.normalize("NFKC", _JOINER_IN_WORD.sub("", name))
    return plain.casefold().replace("\ufe0f", "")


def _digest(salt: str, text: str) -> str:
    return hashlib.sha256(f"{salt}\n{text}".encode()).hexdigest()
