"""The rows that show in an xlsx, ods or xls workbook."""

import io
from collections import defaultdict
from collections.abc import Iterator

import xlrd
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from games.club.roster.archive import checked_copy
from games.club.roster.rows import (
    BROKEN,
    MAX_CELLS,
    Sheet,
    filled_rows,
    has_a_password,
    not_a_roster,
    too_much_data,
)
from games.club.roster.survey import MAX_GRID, MAX_SHEETS, Unseen
from games.common import Refused

_ZIP = b"PK\x03\x04"
# Excel's old format, and the wrapping of an xlsx that has a password.
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def visible_sheets(data: bytes) -> list[Sheet]:
    """Those that have rows."""
    sheets: list[Sheet] = []
    try:
        for sheet in _zipped_sheets(data) if data.startswith(_ZIP) else _xls_sheets(data):
            sheets += [sheet] if sheet.rows else []
            if sum(len(row.cells) for sheet in sheets for row in sheet.rows) > MAX_CELLS:
                raise too_much_data()
    except (KeyboardInterrupt, SystemExit, Refused):
        raise
    except BaseException:  # A Rust panic is not an Exception, and its class cannot be imported.
        raise not_a_roster() from None
    return sheets


def _zipped_sheets(data: bytes) -> Iterator[Sheet]:
    archive, survey = checked_copy(data)
    workbook = CalamineWorkbook.from_filelike(archive)
    for sheet in workbook.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
            cells, unseen = workbook.get_sheet_by_name(sheet.name), survey.unseen_in(sheet.name)
            yield Sheet(sheet.name, filled_rows(_as_shown(cells, unseen), unseen.wide))


def _as_shown(sheet: CalamineSheet, unseen: Unseen) -> Iterator[tuple[int, dict[int, str]]]:
    rows: defaultdict[int, dict[int, str]] = defaultdict(dict)
    if sheet.start:
        # These start at the sheet's first row, but at the first column that has a value.
        for number, row in enumerate(sheet.iter_rows(), start=1):
            if any(row):
                rows[number] = dict(enumerate(map(_as_text, row), start=sheet.start[1]))
    for number, column in unseen.formulas:
        # Programs that do not work formulas out store nothing, or a 0.
        if rows[number].get(column - 1, "") in ("", "0"):
            rows[number][column - 1] = BROKEN
    return ((number, rows[number]) for number in sorted(rows.keys() - unseen.hidden))


def _xls_sheets(data: bytes) -> Iterator[Sheet]:
    """Not by calamine, which tells no hidden row, and cannot be kept from filling the memory."""
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
        )
    except xlrd.XLRDError:
        raise has_a_password() from None
    grid = 0
    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        grid += sum(max(1, sheet.row_len(row)) for row in range(sheet.nrows))
        if grid > MAX_GRID or book.nsheets > MAX_SHEETS:
            raise too_much_data()
        if not sheet.visibility:
            hidden = {row for row, format in sheet.rowinfo_map.items() if format.hidden}
            shown = (y for y in range(sheet.nrows) if y not in hidden)
            rows = ((y + 1, dict(enumerate(map(_xls_text, sheet.row(y))))) for y in shown)
            wide = {(y + 1, x + 1) for y, _, x, beyond in sheet.merged_cells if beyond > x + 1}
            yield Sheet(sheet.name, filled_rows(rows, wide))
        book.unload_sheet(index)


def _xls_text(cell: xlrd.sheet.Cell) -> str:
    # An empty cell has a type of its own, so empty text is what a formula left.
    broken = cell.ctype == xlrd.XL_CELL_ERROR or (cell.ctype, cell.value) == (xlrd.XL_CELL_TEXT, "")
    return BROKEN if broken else _as_text(cell.value)


def _as_text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
