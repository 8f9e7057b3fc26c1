"""Telling a name from whatever else a class list holds."""

import re
from collections.abc import Sequence

from games.club.roster.rows import Row
from games.common.names import MAX_NAME, clean_name
from games.common.refusals import Refused

# Beyond these it is a sentence, or several names run together, and not one long name.
LONGEST_FULL_NAME = 80
MOST_WORDS = 6

_LIST_MARKER = re.compile(r"(\d{1,4}[.)] ?|\d{1,4} |[-–•*·] )(?=[^\W\d].)")
# Klass is a surname too, so it counts only beside a number.
_NOTE = re.compile(
    r"\d\.? ?\w? klass|\b(klass|class|grade|year):? \d|^\d\d?\.? ?[a-z]$"
    r"|^(kokku|total)\b.*[\d:]|^(õpetaja|klassijuhataja|juhendaja|teacher):|^[-=_]{3,}$|^```\w*$",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"nimekiri|klubi\b|\b(roster|club|class list|list of)\b|\b20\d\d\b|:( |$)|^#", re.IGNORECASE
)


def looks_like_name(cell: str) -> bool:
    """False for numbers, classes, dates, addresses, and one-letter codes such as a sex."""
    return sum(map(str.isalpha, cell)) > 1 and not re.search(r"[\d@]", cell)


def is_note(row: Row) -> bool:
    """Whether it is a row such as "5.b klass" or "Total: 24", which may stand among pupils."""
    first, *others = row.cells.values()
    if others:
        return first.casefold().rstrip(":") in ("kokku", "total")
    return bool(_NOTE.search(first))


def is_title(row: Row) -> bool:
    """A looser test than `is_note`, for the rows above the first pupil."""
    first, *others = row.cells.values()
    return is_note(row) or first.endswith(":") or (not others and bool(_TITLE.search(first)))


def unnumbered(rows: Sequence[Row]) -> Sequence[Row]:
    """Without the "1." of "1. Mari", if this is a numbered or bulleted list."""
    plain = [row if is_note(row) else _without_markers(row) for row in rows]
    changed = sum(before != after for before, after in zip(rows, plain, strict=True))
    # One name that starts with a number, under a header, is not yet a list.
    return plain if changed == len(rows) or changed >= max(2, len(rows) / 2) else rows


def _without_markers(row: Row) -> Row:
    cells = dict(row.cells)
    for column, cell in row.cells.items():
        marker = _LIST_MARKER.match(cell)
        # "5. klass" starts the same way.
        if marker and not _NOTE.search(cell):
            cells[column] = cell[marker.end() :]
    return Row(row.number, cells)


def checked_name(cell: str, row: Row) -> str:
    too_long = len(cell) > LONGEST_FULL_NAME or len(cell.split()) > MOST_WORDS
    if "\n" in cell or (too_long and len(cell) > MAX_NAME):
        raise Refused(
            "malformed",
            "Row %(row)s does not look like one name: “%(text)s”. "
            "Put each name on a row of its own, and delete other text.",
            row=row.number,
            text=" ".join(cell.split())[:60],
        )
    try:
        return clean_name(cell, LONGEST_FULL_NAME)
    except Refused:
        raise Refused(
            "malformed",
            "The name in row %(row)s has unreadable or special characters. Type it in again.",
            row=row.number,
        ) from None
