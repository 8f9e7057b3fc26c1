"""Recognising a header row, in Estonian or English."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from games.club.roster.rows import Row
from games.common.refusals import Refused

# These match a heading as `_plain` leaves it: lower case, with no accents, spaces or punctuation.
_PERSON = (
    "(opila(ne|se|sed|ste)|osalejad?|osalejate|mangijad?|mangijate|liige|liikmed?|laps|lapse"
    "|(pupil|student|player|member|participant|learner|child)s?)"
)
_FIRST = "(eesnimi|eesnimed|first(names?)?|givennames?|forenames?)"
_LAST = "(pere(konna)?nimi|pere(konna)?nimed|last(names?)?|surnames?|familynames?)"
_WHOLE = (
    "(nimi|nimed|names?|niminame|namenimi|taisnimi|fullnames?|displayname"
    f"|(ees|{_FIRST}|nimi|name)(ja|and)?{_LAST}|(pere(konna)?|{_LAST})(ja|and)?{_FIRST})"
)
_KINDS = {
    "first": f"{_PERSON}?{_FIRST}",
    "surname": f"{_PERSON}?{_LAST}",
    "name": f"{_PERSON}?{_WHOLE}|nameof(the)?{_PERSON}",
    "person": _PERSON,
    "nickname": "huudnimi|nickname",
    "other": "(jrk)?nr|jrk|no|number|id|isikukood|klass|class|grade|group|ruhm|e?mail|epost|meil",
}
_HEADING = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))


@dataclass(frozen=True)
class Header:
    row: Row
    kinds: dict[int, str]
    """What each recognised column holds."""

    @property
    def headings(self) -> int:
        return len(self.kinds)

    def columns(self, *kinds: str) -> list[int]:
        return [column for column, kind in self.kinds.items() if kind in kinds]


def as_header(row: Row) -> Header | None:
    kinds = {column: kind for column, cell in row.cells.items() if (kind := _kind(cell))}
    return Header(row, kinds) if set(kinds.values()) - {"other"} else None


def find_header(rows: Sequence[Row]) -> Header | None:
    """The first of the surest kind, because a lone "Pupils" or "Name:" may be only a title."""
    headers = filter(None, map(as_header, rows))
    return max(headers, key=_sureness, default=None)


def _sureness(header: Header) -> tuple[bool, bool]:
    return header.headings > 1, bool(header.columns("first", "name"))


def name_columns(header: Header) -> tuple[int, int | None]:
    """The column of names, and that of surnames if there is one."""
    surnames = header.columns("surname")
    # Beside a surname, "name" can only be the first name. Beside a first name it could be either.
    names = (
        (header.columns("first") if surnames else [])
        or header.columns("first", "name")
        or header.columns("person")
        or header.columns("nickname")
    )
    if not names:
        raise Refused(
            "malformed",
            "Row %(row)s has a heading for surnames but none for first names. "
            "Write “first name” above the first names.",
            row=header.row.number,
        )
    for rivals in (names, surnames):
        if len(rivals) > 1:
            raise Refused(
                "malformed",
                "Row %(row)s has two headings for names, “%(one)s” and “%(other)s”. "
                "Keep one column of names, or head them “first name” and “surname”.",
                row=header.row.number,
                one=header.row.cells[rivals[0]],
                other=header.row.cells[rivals[1]],
            )
    return names[0], surnames[0] if surnames else None


def _kind(cell: str) -> str | None:
    match = _HEADING.fullmatch(_plain(cell))
    return match.lastgroup if match else None


def _plain(cell: str) -> str:
    without_remark = re.sub(r"\([^\d(]*\)$", "", cell)
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", without_remark.casefold()))
