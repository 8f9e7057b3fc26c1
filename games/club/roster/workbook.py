"""Rows from an Excel workbook."""

import io

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from games.club.roster.archive import checked_copy
from games.club.roster.header import find_header
from games.club.roster.rows import Row, filled_rows, not_a_roster
from games.common.refusals import Refused

_ZIP = b"PK\x03\x04"
# Excel's old format, and the wrapping of any workbook that has a password.
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def workbook_rows(data: bytes) -> list[Row]:
    """The rows of the one visible sheet that has a header for names, or anything at all."""
    if data.startswith(_OLD_OFFICE):
        raise Refused(
            "malformed",
            "This file has a password or is in an old Office format. "
            "Save it as .xlsx with no password, or copy the names and paste them in.",
        )
    sheets = {name: filled_rows(raw) for name, raw in _visible_sheets(checked_copy(data)).items()}
    filled = [name for name, rows in sheets.items() if rows]
    candidates = [name for name in filled if find_header(sheets[name])] or filled
    if len(candidates) > 1:
        raise Refused(
            "malformed",
            "The names could be on more than one sheet: “%(one)s” or “%(other)s”. "
            "Keep only the right sheet, or copy the names and paste them in.",
            one=candidates[0][:60],
            other=candidates[1][:60],
        )
    return sheets[candidates[0]] if candidates else []


def _visible_sheets(archive: io.BytesIO) -> dict[str, list[list[str]]]:
    try:
        workbook = CalamineWorkbook.from_filelike(archive)
        return {
            sheet.name: [
                [_as_text(value) for value in row]
                for row in workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            ]
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A Rust panic is not an Exception, and its class cannot be imported.
        raise not_a_roster() from None


def _as_text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
