"""Rows of tidy cells: what text and workbooks both become."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from games.club.spreadsheet import undefused
from games.common.refusals import Refused

MAX_ROWS = 2000
# Titles and headers are not pupils, so they get an allowance of their own.
HEADING_ROWS = 50
MAX_CELLS = 50 * (MAX_ROWS + HEADING_ROWS)
LONGEST_CELL = 500

# What copying from web pages and documents leaves behind. A joiner inside an emoji stays.
_INVISIBLE = re.compile(
    "[\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
    "|\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff])"
)


@dataclass(frozen=True)
class Row:
    number: int
    """As the teacher's spreadsheet shows it."""
    cells: Mapping[int, str]
    """The filled cells only, by column."""


def filled_rows(raw_rows: Iterable[Sequence[str]]) -> list[Row]:
    rows: list[Row] = []
    cell_count = 0
    for number, raw in enumerate(raw_rows, start=1):
        if not any(raw):
            continue
        filled = {column: text for column, text in enumerate(raw) if text.strip()}
        cell_count += len(filled)
        if cell_count > MAX_CELLS:
            raise too_much_data()
        cells = {column: cell for column, text in filled.items() if (cell := _tidy(text))}
        if cells:
            rows.append(Row(number, cells))
        if len(rows) > MAX_ROWS + HEADING_ROWS:
            raise too_many_rows()
    return rows


def _tidy(text: str) -> str:
    visible = _INVISIBLE.sub("", text.strip()[:LONGEST_CELL])
    # Line breaks stay, because in a name they are a sign of several names.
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
        "This file is damaged, or is not a CSV, text or Excel (.xlsx) list. "
        "Save it as one of those, or copy the names and paste them in.",
    )
