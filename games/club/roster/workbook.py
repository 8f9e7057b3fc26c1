"""The rows that show in an xlsx, ods or xls workbook."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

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
from games.common.refusals import Refused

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
            values = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            yield Sheet(sheet.name, filled_rows(_as_shown(values, survey.unseen_in(sheet.name))))


def _as_shown(values: list[list[Any]], unseen: Unseen) -> list[list[str]]:
    rows = [
        [_as_text(value) for value in row] if any(row) and number not in unseen.hidden else []
        for number, row in enumerate(values, start=1)
    ]
    for number, column in unseen.formulas:
        if number not in unseen.hidden:
            rows += [[] for _ in range(number - len(rows))]
            row = rows[number - 1]
            row += [""] * (column - len(row))
            # Programs that do not work formulas out store nothing, or a 0.
            row[column - 1] = BROKEN if row[column - 1] in ("", "0") else row[column - 1]
    return rows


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
            rows = (() if row in hidden else sheet.row(row) for row in range(sheet.nrows))
            yield Sheet(sheet.name, filled_rows([_xls_text(cell) for cell in row] for row in rows))
        book.unload_sheet(index)


def _xls_text(cell: xlrd.sheet.Cell) -> str:
    # An empty cell has a type of its own, so empty text is what a formula left.
    broken = cell.ctype == xlrd.XL_CELL_ERROR or (cell.ctype, cell.value) == (xlrd.XL_CELL_TEXT, "")
    return BROKEN if broken else _as_text(cell.value)


def _as_text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
