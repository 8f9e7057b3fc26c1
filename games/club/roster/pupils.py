"""Finding the pupils among a list's rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from games.club.roster.cells import checked_name, is_note, is_title, looks_like_name, unnumbered
from games.club.roster.header import Header, as_header, find_header, name_columns
from games.club.roster.rows import MAX_ROWS, Row, too_many_rows
from games.common.refusals import Refused


@dataclass(frozen=True)
class Pupil:
    name: str
    surname: str = ""
    """Empty unless it had a column of its own."""


def pupils_in(rows: Sequence[Row]) -> list[Pupil]:
    rows = unnumbered(rows)
    header = find_header(rows)
    pupils = list(_under_header(rows, header) if header else _without_header(rows))
    if len(pupils) > MAX_ROWS:
        raise too_many_rows()
    if not pupils:
        raise Refused("malformed", "No names were found. Put each pupil on a row of their own.")
    return pupils


def _under_header(rows: Sequence[Row], header: Header) -> Iterator[Pupil]:
    name_column, surname_column = name_columns(header)
    _check_nobody_above(rows, header, name_column)
    below = [row for row in rows if row.number > header.row.number]
    if _is_only_a_title(header, below, name_column):
        yield from _without_header(below)
        return
    for row in below:
        # Several classes may follow one another, each under its own header.
        if (again := as_header(row)) and (again.headings > 1 or row.cells == header.row.cells):
            name_column, surname_column = name_columns(again)
        elif not is_note(row):
            yield from _pupil_in(row, name_column, surname_column)


def _check_nobody_above(rows: Sequence[Row], header: Header, name_column: int) -> None:
    """Sorting a sheet can move its header in among the names."""
    pupil_like = [
        row
        for row in rows
        if row.number < header.row.number
        and len(row.cells) >= len(header.row.cells)
        and looks_like_name(row.cells.get(name_column, ""))
        and not is_title(row)
    ]
    # One or two may well be the school and the teacher.
    if len(pupil_like) > 2:
        raise Refused(
            "malformed",
            "The header is in row %(row)s, with what look like names above it. "
            "Make it the first row.",
            row=header.row.number,
        )


def _is_only_a_title(header: Header, below: Sequence[Row], name_column: int) -> bool:
    """As "Pupils" is, when it stands alone above the row numbers and not above the names."""
    return (
        len(header.row.cells) == 1
        and not any(looks_like_name(row.cells.get(name_column, "")) for row in below)
        and any(looks_like_name(cell) for row in below for cell in row.cells.values())
    )


def _pupil_in(row: Row, name_column: int, surname_column: int | None) -> Iterator[Pupil]:
    name = row.cells.get(name_column, "")
    surname = "" if surname_column is None else row.cells.get(surname_column, "")
    if name:
        yield Pupil(checked_name(name, row), checked_name(surname, row))
    # A form's spare rows have only a number and a class, and a remark has only one cell.
    elif surname or sum(any(map(str.isalpha, cell)) for cell in row.cells.values()) > 1:
        raise Refused(
            "malformed",
            "Row %(row)s has no name where the other rows have it. Fill it in or delete the row.",
            row=row.number,
        )


def _without_header(rows: Sequence[Row]) -> Iterator[Pupil]:
    rows = [row for row in dropwhile(is_title, rows) if not is_note(row)]
    columns = _columns_of_names(rows)
    # Two could be "Tamm, Mari". More on a single line are a list.
    if len(rows) == 1 and len(columns) == len(rows[0].cells) > 2:
        yield from (Pupil(checked_name(cell, rows[0])) for cell in rows[0].cells.values())
    elif len(columns) > 1:
        raise _unclear_columns(rows, columns)
    elif columns:
        rows = list(dropwhile(lambda row: columns[0] not in row.cells, rows))
        _check_first_is_a_pupil(rows, columns[0])
        for row in rows:
            yield from _pupil_in(row, columns[0], None)


def _columns_of_names(rows: Sequence[Row]) -> list[int]:
    """Those where most cells look like names, or failing that like "Player 7"."""
    filled = Counter(column for row in rows for column in row.cells)
    for fits in (looks_like_name, re.compile(r"[^\W\d][^@]*$").match):
        fitting = Counter(
            column for row in rows for column, cell in row.cells.items() if fits(cell)
        )
        if columns := sorted(column for column in fitting if 2 * fitting[column] >= filled[column]):
            return columns
    return []


def _unclear_columns(rows: Sequence[Row], columns: Sequence[int]) -> Refused:
    fullest = max(rows, key=lambda row: len(row.cells))
    return Refused(
        "malformed",
        "More than one column could hold the names, as in row %(row)s: “%(text)s”. "
        "Add a first row that says “name”, or “first name” and “surname”, above the right "
        "columns, or list one name on each row and nothing else.",
        row=fullest.number,
        text=" | ".join(fullest.cells.values())[:60],
    )


def _check_first_is_a_pupil(rows: Sequence[Row], name_column: int) -> None:
    """A title, or a header in unknown words, lacks the numbers that all the pupils' rows have."""
    has_numbers = [
        any(
            re.search(r"[\d@]", cell) for column, cell in row.cells.items() if column != name_column
        )
        for row in rows
    ]
    if len(rows) > 2 and not has_numbers[0] and all(has_numbers[1:]):
        raise Refused(
            "malformed",
            "Is “%(text)s” in row %(row)s a pupil or a heading? "
            "Put a row that says “name” just above the first pupil's name.",
            row=rows[0].number,
            text=rows[0].cells[name_column][:60],
        )
