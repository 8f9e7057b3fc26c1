"""Finding the pupils among a sheet's rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from games.club.roster.cells import checked_name, is_note, is_title, looks_like_name, unnumbered
from games.club.roster.columns import EVERY_CELL, Columns, by_content, by_headings
from games.club.roster.header import Header, as_header, find_header
from games.club.roster.rows import Row
from games.common import Refused


@dataclass(frozen=True)
class Pupil:
    name: str
    surname: str = ""
    """Empty unless it had a column of its own."""

    @property
    def full_name(self) -> str:
        return f"{self.name} {self.surname}".rstrip()


@dataclass(frozen=True)
class Line:
    """What was made of a row."""

    pupil: Pupil
    """With an empty name if none could be read."""
    left_out: bool = False
    """It was taken for a title, a heading or a total."""
    doubt: Refused | None = None


@dataclass(frozen=True)
class Table:
    """A sheet's rows, parted into those above the pupils and the rest."""

    above: Sequence[Row]
    header: Header | None
    body: Sequence[Row]

    def likeliest_columns(self) -> Columns | None:
        rows = [row for row in self.body if not is_note(row)]
        return by_headings(self.header, rows) if self.header else by_content(rows)


def as_table(rows: Sequence[Row]) -> Table:
    rows = unnumbered(rows)
    at = 0
    for _ in range(2):  # The first that is found may be a title above the real one.
        if header := find_header(rows[at:]):
            at = rows.index(header.row) + 1
            if not _is_only_a_title(header, rows[at:]):
                return Table(rows[: at - 1], header, rows[at:])
    at += len(list(takewhile(is_title, rows[at:])))
    return Table(rows[:at], None, rows[at:])


def _is_only_a_title(header: Header, below: Sequence[Row]) -> bool:
    """As "Pupils" is, when it stands alone above the row numbers and not above the names."""
    rows = (row for row in below if not is_note(row))
    named = {at for row in rows for at, cell in row.cells.items() if looks_like_name(cell)}
    return len(header.row.cells) == 1 and bool(named) and named.isdisjoint(header.row.cells)


def lines_of(table: Table, chosen: Columns | None = None) -> list[Line]:
    columns = chosen or table.likeliest_columns()
    if columns is None:
        return []
    if columns.name == EVERY_CELL:
        rows = [Row(row.number, {0: cell}) for row in table.body for cell in row.cells.values()]
        return [line for row in rows for line in _line(row, Columns(0))]
    lines, body = list(_above(table, columns)), table.body
    if table.header is None:
        start = next((at for at, row in enumerate(body) if columns.name in row.cells), len(body))
        lines += [_left_out(row, columns) for row in body[:start]]
        body = body[start:]
        if body and (doubt := _doubt_of_first(body, columns.name)):
            lines.append(_left_out(body[0], columns, doubt))
            body = body[1:]
    for row in body:
        # Several classes may follow one another, each under its own header.
        again = table.header and as_header(row)
        if table.header and again and (again.headings > 1 or row.cells == table.header.row.cells):
            if row.cells != table.header.row.cells:
                columns = by_headings(again, [])
                lines += [_left_out(row, columns, columns.doubt)] if columns.doubt else []
        else:
            lines += _line(row, columns)
    return lines


def _line(row: Row, columns: Columns) -> Iterator[Line]:
    name = row.cells.get(columns.name, "")
    surname = "" if columns.surname is None else row.cells.get(columns.surname, "")
    # A form's spare rows have only a number and a class, and a remark has only one cell.
    texts = sum(any(map(str.isalpha, cell)) for cell in row.cells.values())
    if is_note(row):
        yield _left_out(row, columns)
    elif name or surname or texts > 1:
        try:
            if not name:
                raise Refused("malformed", "Row %(row)s has no name.", row=row.number)
            yield Line(Pupil(checked_name(name, row.number), checked_name(surname, row.number)))
        except Refused as doubt:
            yield Line(Pupil(""), doubt=doubt)


def _left_out(row: Row, columns: Columns, doubt: Refused | None = None) -> Line:
    text = row.cells.get(columns.name) or next(iter(row.cells.values()))
    try:
        return Line(Pupil(checked_name(text, row.number)), True, doubt)
    except Refused:
        return Line(Pupil(""), True, doubt)


def _above(table: Table, columns: Columns) -> Iterator[Line]:
    """Sorting a sheet can move its header in among the names."""
    width = len(table.header.row.cells) if table.header else 0
    pupil_like = [
        row
        for row in table.above
        if len(row.cells) >= width > 0
        and looks_like_name(row.cells.get(columns.name, ""))
        and not is_title(row)
    ]
    for row in table.above:
        # One or two may well be the school and the teacher.
        if len(pupil_like) > 2 and row in pupil_like:
            doubt = Refused("malformed", "Row %(row)s is above the headings.", row=row.number)
            yield from (replace(line, doubt=line.doubt or doubt) for line in _line(row, columns))
        else:
            yield _left_out(row, columns)


def _doubt_of_first(rows: Sequence[Row], column: int) -> Refused | None:
    """A heading in unknown words lacks what all the pupils' rows have: numbers, or a surname."""

    def has_numbers(row: Row) -> bool:
        return any(re.search(r"[\d@]", cell) for at, cell in row.cells.items() if at != column)

    def has_surname(row: Row) -> bool:
        return " " in row.cells.get(column, " ")

    first, others = rows[0], [row for row in rows[1:] if not is_note(row)]
    for has, fewest in ((has_numbers, 2), (has_surname, 3)):
        if (
            len(others) >= fewest
            and not (has_numbers(first) or has(first))
            and all(map(has, others))
        ):
            return Refused(
                "malformed",
                "Is “%(text)s” in row %(row)s a pupil or a heading?",
                row=first.number,
                text=first.cells[column][:60],
            )
    return None
