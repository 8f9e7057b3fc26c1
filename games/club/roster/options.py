"""The other ways to read a list, each with the names that it would give."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from games.club.roster.columns import EVERY_CELL, Columns, with_names
from games.club.roster.pupils import Line, Table, lines_of
from games.club.roster.reading import EVERY_SHEET, Choices, Reading, read
from games.club.roster.rows import MAX_ROWS
from games.club.roster.text import ENCODINGS, is_in
from games.club.roster.workbook import is_workbook

SHOWN = 4
SAMPLED_ROWS = 20
MOST_COLUMNS = 12


@dataclass(frozen=True)
class Option:
    choices: Choices
    title: str | None
    """A sheet's or a column's own. None for all sheets, all cells, or no surnames."""
    names: Sequence[str]
    chosen: bool


def encodings_of(data: bytes) -> list[str]:
    """Those that it could be in, if it is text that is not Unicode."""
    if is_workbook(data) or is_in("utf-8", data):
        return []
    return [encoding for encoding in ENCODINGS if is_in(encoding, data)]


def encoding_options(data: bytes, reading: Reading) -> list[Option]:
    """One for each way that the names would be spelt."""
    spellings: dict[tuple[str, ...], list[Choices]] = {}
    for encoding in encodings_of(data):
        choices = replace(reading.choices, encoding=encoding)
        names = [name for name in _names(read(data, choices).lines) if not name.isascii()]
        spellings.setdefault(tuple(names), []).append(choices)
    options = []
    for spelling, alike in spellings.items():
        # Names that the fewest encodings agree on show the difference best.
        shared = {name: sum(name in other for other in spellings) for name in spelling[:100]}
        shown = sorted(sorted(shared, key=shared.__getitem__)[:SHOWN], key=spelling.index)
        options.append(Option(alike[0], "", shown or ["?"], reading.choices in alike))
    return options if len(options) > 1 else []


def sheet_options(reading: Reading) -> list[Option]:
    options = [
        Option(Choices(sheet=index), sheet.title, _sample(table), index == reading.sheet)
        for index, (sheet, table) in enumerate(zip(reading.sheets, reading.tables, strict=True))
    ]
    if len(reading.likely_sheets) > 1 and sum(len(t.body) for t in reading.tables) <= MAX_ROWS:
        firsts = [name for option in options for name in option.names[:1]]
        every = Choices(sheet=EVERY_SHEET)
        options.append(Option(every, None, firsts[:SHOWN], reading.sheet == EVERY_SHEET))
    return options if len(options) > 1 else []


def column_options(reading: Reading) -> tuple[list[Option], list[Option]]:
    """For the first names, and for the surnames."""
    if len(reading.chosen_tables) != 1:
        return [], []
    [table] = reading.chosen_tables
    now = reading.choices.columns or table.likeliest_columns()
    headings = table.header.row.cells if table.header else {}
    used = {now.name, now.surname} - {EVERY_CELL} if now else set()
    columns = sorted({*with_names(table.body)[:MOST_COLUMNS], *(c for c in used if c is not None)})
    if now is None or len(columns) < 2:
        return [], []

    def option(title: str | None, other: Columns, shown: Columns) -> Option:
        choices = replace(reading.choices, sheet=reading.sheet, columns=other)
        return Option(choices, title, _sample(table, shown), other == now)

    firsts = []
    for at in columns:
        # Choosing the surnames' column swaps the two.
        other = Columns(at, now.name if at == now.surname else now.surname)
        firsts.append(option(headings.get(at, ""), other, Columns(at)))
    firsts.append(option(None, Columns(EVERY_CELL), Columns(EVERY_CELL)))
    if now.name == EVERY_CELL:
        return firsts, []
    pairs = [(headings.get(at, ""), Columns(now.name, at)) for at in columns if at != now.name]
    return firsts, [option(title, two, two) for title, two in [*pairs, (None, Columns(now.name))]]


def _sample(table: Table, columns: Columns | None = None) -> list[str]:
    start = replace(table, body=table.body[:SAMPLED_ROWS])
    return _names(lines_of(start, columns or table.likeliest_columns()))[:SHOWN]


def _names(lines: Iterable[Line]) -> list[str]:
    return [line.pupil.full_name for line in lines if line.pupil.name and not line.left_out]
