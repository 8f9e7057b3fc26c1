"""Telling a name from whatever else a class list holds."""

import re
from collections.abc import Sequence
from dataclasses import replace

from games.club.roster.rows import Row
from games.common import Refused
from games.common.names import MAX_NAME, clean_name, letters

# Beyond these it is a sentence, or several names run together, and not one long name.
LONGEST_FULL_NAME = 80
MOST_WORDS = 6

_LIST_MARKER = re.compile(r"(\d{1,4}[.)] ?|\d{1,4} |[-–•*·] )(?=[^\W\d].)")
_SUM = (
    "(kokku|summa|keskmine( hinne)?|klassi keskmine|totals?|(class )?average|mean|median"
    "|points possible|итого|всего|среднее|средний балл)"
)
# Klass is a surname too, so it counts only beside a number.
_NOTE = re.compile(
    r"\d\.? ?\w? klass|\b(klass|class|grade|year):? \d|^\d\d?\.? ?[a-z]$"
    rf"|^{_SUM}($|\b.*[\d:])|^(õpetaja|klassijuhataja|juhendaja|teacher):|^[-=_]{{3,}}$|^```\w*$",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"nimekiri|klubi\b|\b(roster|club|class list|list of)\b|\b20\d\d\b|:( |$)|^#", re.IGNORECASE
)
_FAILED_FORMULA = re.compile(r"#N/A|#[A-ZА-Я/0]+[!?]|#Н/Д|Err:\d+")


def looks_like_name(cell: str) -> bool:
    """False for numbers, classes, dates, addresses, and one-letter codes such as a sex."""
    return sum(map(str.isalpha, cell)) > 1 and not re.search(r"[\d@]", cell)


def is_note(row: Row) -> bool:
    """Whether it is a row such as "5.b klass" or "Total: 24", which may stand among pupils."""
    first, *others = row.cells.values()
    if others:
        return bool(re.fullmatch(f"{_SUM}:?", first, re.IGNORECASE))
    return bool(_NOTE.search(first))


def is_title(row: Row) -> bool:
    """A looser test than `is_note`, for the rows above the first pupil."""
    first, *others = row.cells.values()
    alone = not others and not _FAILED_FORMULA.fullmatch(first)
    return is_note(row) or first.endswith(":") or (alone and bool(_TITLE.search(first)))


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
    return replace(row, cells=cells)


def checked_name(cell: str, row: int) -> str:
    if _FAILED_FORMULA.fullmatch(cell):
        raise Refused("malformed", "Row %(row)s has a formula that gives no name.", row=row)
    name, lines = " ".join(cell.split()), cell.splitlines()
    # One name may be wrapped over two lines, but two full names are two pupils.
    several = len(lines) > 2 or sum(" " in line for line in lines) > 1
    too_long = len(name) > LONGEST_FULL_NAME or len(name.split()) > MOST_WORDS
    if several or (too_long and len(letters(name)) > MAX_NAME):
        raise Refused(
            "malformed",
            "Row %(row)s does not look like one name: “%(text)s”.",
            row=row,
            text=name[:60],
        )
    try:
        return clean_name(name, LONGEST_FULL_NAME)
    except Refused:
        raise Refused(
            "malformed",
            "The name in row %(row)s has unreadable or special characters. Type it in again.",
            row=row,
        ) from None
