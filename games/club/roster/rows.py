"""Rows of tidy cells: what text and workbooks both become."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from games.club.spreadsheet import undefused
from games.common import Refused
from games.common.names import without_stray_joiners

MAX_ROWS = 2000
# Titles and headers are not pupils, so they get an allowance of their own.
HEADING_ROWS = 50
MAX_CELLS = 50 * (MAX_ROWS + HEADING_ROWS)
LONGEST_CELL = 500

# Stands in a workbook's cell whose formula failed, or was never worked out.
BROKEN = "#N/A"

# What copying from web pages and documents leaves behind.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


@dataclass(frozen=True)
class Row:
    number: int
    """As the teacher's spreadsheet shows it."""
    cells: Mapping[int, str]
    """The filled cells only, by column."""
    wide: frozenset[int] = frozenset()
    """The columns whose cell is merged with the next."""


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: Sequence[Row]


def filled_rows(
    raw_rows: Iterable[tuple[int, Mapping[int, str]]], wide: Container[tuple[int, int]] = ()
) -> list[Row]:
    """From numbered rows. `wide` has the row and column, both from 1, of each merged cell."""
    rows: list[Row] = []
    cell_count = 0
    for number, raw in raw_rows:
        filled = {column: raw[column] for column in sorted(raw) if raw[column].strip()}
        cell_count += len(filled)
        if cell_count > MAX_CELLS:
            raise too_much_data()
        cells = {column: cell for column, text in filled.items() if (cell := _tidy(text))}
        if cells:
            rows.append(Row(number, cells, frozenset(c for c in cells if (number, c + 1) in wide)))
        if len(rows) > MAX_ROWS + HEADING_ROWS:
            raise too_many_rows()
    return rows


def _tidy(text: str) -> str:
    visible = without_stray_joiners(_INVISIBLE.sub("", text.strip()[:LONGEST_CELL]))
    # Line breaks stay, because in a name they can be a sign of several names.
    lines = [" ".join(line.split()) for line in visible.splitlines()]
    return undefused(unicodedata.normalize("NFC", "\n".join(lines).strip()))


def too_many_rows() -> Refused:
    return Refused(
        "malformed",
        "The list has more than %(most)s rows. Keep only the club's pupils in it.",
        most=MAX_ROWS,
    )


def too_much_data() -> Refused:
    return Refused(
        "malformed",
        "The file holds far more than a list of names. Copy just the names and paste them in.",
    )


def not_a_roster() -> Refused:
    return Refused(
        "malformed",
        "This file is damaged, or is not a CSV, text or spreadsheet list. "
        "Save it as one of those, or copy the names and paste them in.",
    )


def has_a_password() -> Refused:
    return Refused(
        "malformed",
        "This file has a password, or is not a spreadsheet. "
        "Save it as .xlsx with no password, or copy the names and paste them in.",
    )
