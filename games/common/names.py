"""Names as people type them: any letters, and nothing that hides or reorders text."""

import re
import unicodedata
from collections.abc import Container
from itertools import count

from games.common.refusals import Refused

MAX_NAME = 24
# One emoji can be several code points, so a stored name may be longer than it looks.
MAX_CODE_POINTS = 4 * MAX_NAME

_PICTURE = "\u2190-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
# The invisible parts of an emoji: variation selectors, skin tones, joined pictures, flag tags.
_EMOJI_TAIL = re.compile(
    f"(?<=[{_PICTURE}])(?:[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[{_PICTURE}])+"
    "|(?<=\U0001f3f4)[\U000e0061-\U000e007a]{5}\U000e007f"
    "|(?<=[#*0-9\u00a9\u00ae\u203c\u2049\u2122\u2139\u3030\u303d\u3297\u3299])\ufe0f"
)
# Unicode counts these as letters, marks or symbols, but they draw nothing.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\uffff\U0001d159\U000e0000-\U000e0fff]"
)
_HIDDEN_CATEGORIES = {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"}
_ALPHABET = "abcdefghijklmnopqrsštuvwõäöüxyzž"
_SPACES = re.compile("[ \t\r\n\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]+")


def clean_name(raw: str, longest: int = MAX_NAME) -> str:
    """The name as it is stored, which may be empty."""
    name = unicodedata.normalize("NFC", _SPACES.sub(" ", raw).strip(" ")[: 8 * longest])
    visible = _EMOJI_TAIL.sub("", name)
    if len(visible) > longest or len(name) > 4 * longest:
        raise Refused("malformed", "A name can have at most %(most)s characters.", most=longest)
    categories = [unicodedata.category(character) for character in visible]
    marks = "".join(category[0] for category in categories)
    hidden = _BLANK.search(visible) or _HIDDEN_CATEGORIES.intersection(categories)
    if hidden or marks.startswith("M") or "MMMM" in marks:
        raise Refused(
            "malformed", "That name has invisible or special characters. Type it in again."
        )
    return name


def name_key(name: str) -> str:
    """Equal for names that a reader would take for the same."""
    return unicodedata.normalize("NFKC", name).casefold().replace("\ufe0f", "")


def alphabetical(name: str) -> list[tuple[int, str]]:
    """A sort key: Š and Ž follow S and Z, Õ Ä Ö Ü follow W, and other accents do not count."""
    plain = (c if c in _ALPHABET else unicodedata.normalize("NFD", c)[0] for c in name_key(name))
    return [(_ALPHABET.find(letter), letter) for letter in plain]


def numbered(name: str, taken_keys: Container[str]) -> str:
    """The name itself if it is free, else "Tõnu (2)" or the first such that is."""
    if name_key(name) not in taken_keys:
        return name
    suffixes = (f" ({number})" for number in count(2))
    candidates = (name[: MAX_NAME - len(suffix)].rstrip(" \u200d") + suffix for suffix in suffixes)
    return next(candidate for candidate in candidates if name_key(candidate) not in taken_keys)
