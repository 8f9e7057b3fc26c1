"""Which of a sheet's columns hold the names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from games.club.roster.cells import looks_like_name
from games.club.roster.header import Header, name_columns
from games.club.roster.rows import Row
from games.common import Refused

EVERY_CELL = -1


@dataclass(frozen=True)
class Columns:
    name: int
    """Or `EVERY_CELL`."""
    surname: int | None = None
    doubt: Refused | None = field(default=None, compare=False)
    """Why these are only the likeliest."""


def with_names(rows: Sequence[Row]) -> list[int]:
    """The columns where most cells look like names, or failing that like "Player 7"."""
    filled = Counter(column for row in rows for column in row.cells)
    for fits in (looks_like_name, re.compile(r"[^\W\d][^@]*$").match):
        fitting = Counter(
            column for row in rows for column, cell in row.cells.items() if fits(cell)
        )
        if columns := sorted(column for column in fitting if 2 * fitting[column] >= filled[column]):
            return columns
    return []


def by_content(rows: Sequence[Row]) -> Columns | None:
    columns = with_names(rows)
    if len(columns) < 2:
        return Columns(columns[0]) if columns else None
    # Two could be "Tamm, Mari". More on a single line are a list.
    if len(rows) == 1 and len(columns) == len(rows[0].cells) > 2:
        return Columns(EVERY_CELL)
    fullest = max(rows, key=lambda row: len(row.cells))
    doubt = Refused(
        "malformed",
        "More than one column could hold the names, as in row %(row)s: “%(text)s”. "
        "Add a first row that says “name”, or “first name” and “surname”, above the right "
        "columns, or list one name on each row and nothing else.",
        row=fullest.number,
        text=" | ".join(fullest.cells.values())[:60],
    )
    return Columns(columns[0], columns[1], doubt)


def by_headings(header: Header, below: Sequence[Row]) -> Columns:
    names, surnames = name_columns(header)
    surname = surnames[0] if surnames else None
    if len(names) == 1 and len(surnames) < 2:
        if surnames or names[0] not in header.row.wide or names[0] + 1 not in with_names(below):
            return Columns(names[0], surname)
        # One heading over two columns of names. Such lists mostly have the surname first.
        names, surname = [names[0] + 1], names[0]
    elif len(names) > 1 and surname is None:
        surname = names[1]
    doubt = Refused(
        "malformed",
        "The headings in row %(row)s do not say which column has the first names. "
        "Write “first name” above that one, and “surname” above the surnames.",
        row=header.row.number,
    )
    likeliest = [*names, *(column for column in with_names(below) if column != surname)]
    return Columns(likeliest[0], surname, doubt) if likeliest else Columns(surnames[0], None, doubt)
