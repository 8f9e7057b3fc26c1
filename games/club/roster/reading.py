"""A whole list, read as the host has chosen or else in the likeliest way."""

from dataclasses import dataclass
from functools import cached_property

from games.club.roster.cells import looks_like_name
from games.club.roster.columns import Columns
from games.club.roster.pupils import Line, Table, as_table, lines_of
from games.club.roster.rows import MAX_ROWS, Sheet, too_many_rows
from games.club.roster.text import ENCODINGS, decode, text_rows
from games.club.roster.workbook import is_workbook, visible_sheets
from games.common import Refused

MAX_BYTES = 1024 * 1024
EVERY_SHEET = -1


@dataclass(frozen=True)
class Choices:
    encoding: str = ENCODINGS[0]
    """Of text that is not Unicode."""
    sheet: int | None = None
    """Counted among the sheets that show and have rows, or `EVERY_SHEET`."""
    columns: Columns | None = None


@dataclass(frozen=True)
class Reading:
    """
    >>> [line.pupil.name for line in read(b"Mari, Ott, Kati").lines]
    ['Mari', 'Ott', 'Kati']
    """

    sheets: list[Sheet]
    choices: Choices

    @cached_property
    def tables(self) -> list[Table]:
        return [as_table(sheet.rows) for sheet in self.sheets]

    @cached_property
    def likely_sheets(self) -> list[int]:
        """Those with a header first, since the others may only seem to have names."""
        headed = [index for index, table in enumerate(self.tables) if table.header]
        others = [index for index in range(len(self.tables)) if index not in headed]
        return headed + list(filter(self._has_names, others)) or others

    def _has_names(self, index: int) -> bool:
        """Notes are sentences, most of whose words start with a small letter."""
        cells = [line.pupil.name for line in lines_of(self.tables[index]) if not line.left_out]
        names = [
            cell
            for cell in cells
            if looks_like_name(cell) and (" " not in cell or not cell.split()[-1].islower())
        ]
        # A lone word is a note too, except on a sheet that is named as a class is.
        fewest = 1 if self.sheets[index].title[:1].isdigit() else 2
        return 2 * len(names) > len(cells) and len(names) >= fewest

    @property
    def sheet(self) -> int:
        chosen = self.choices.sheet
        if chosen is not None and chosen < len(self.sheets):
            return chosen
        return next((index for index in self.likely_sheets if self.tables[index].body), 0)

    @property
    def chosen_tables(self) -> list[Table]:
        every = self.sheet == EVERY_SHEET
        return self.tables if every else self.tables[self.sheet : self.sheet + 1]

    @cached_property
    def lines(self) -> list[Line]:
        columns = self.choices.columns
        lines = [line for table in self.chosen_tables for line in lines_of(table, columns)]
        if sum(not line.left_out for line in lines) > MAX_ROWS:
            raise too_many_rows()
        return lines

    @property
    def sheet_doubt(self) -> Refused | None:
        if self.choices.sheet is not None or len(self.likely_sheets) < 2:
            return None
        one, other = (self.sheets[index].title[:60] for index in sorted(self.likely_sheets)[:2])
        return Refused(
            "malformed",
            "The names could be on more than one sheet: “%(one)s” or “%(other)s”. "
            "Keep only the right sheet, or copy the names and paste them in.",
            one=one,
            other=other,
        )

    @property
    def column_doubt(self) -> Refused | None:
        used = (self.choices.columns or table.likeliest_columns() for table in self.chosen_tables)
        return next((columns.doubt for columns in used if columns and columns.doubt), None)


def read(data: bytes, choices: Choices | None = None) -> Reading:
    """Text or a workbook, which is known by its content."""
    choices = choices or Choices()
    if len(data) > MAX_BYTES:
        raise too_large()
    if is_workbook(data):
        return Reading(visible_sheets(data), choices)
    return Reading([Sheet("", text_rows(decode(data, choices.encoding)))], choices)


def beyond_doubt(reading: Reading) -> list[Line]:
    """The pupils' lines, for where nobody can be asked."""
    doubts = (reading.sheet_doubt, reading.column_doubt, *(line.doubt for line in reading.lines))
    if doubt := next(filter(None, doubts), None):
        raise doubt
    if not (lines := [line for line in reading.lines if not line.left_out]):
        raise no_names()
    return lines


def no_names() -> Refused:
    return Refused("malformed", "No names were found. Put each pupil on a row of their own.")


def too_large() -> Refused:
    return Refused(
        "malformed", "The list is larger than 1 MB. Copy just the names and paste them in."
    )
