"""Workbooks in each format, from lists of rows. "#N/A" is an error, and "=…" a bare formula."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import xlwt

SHEET = "xl/worksheets/sheet1.xml"
TITLES = ["7a", "7b", *(f"Leht{number}" for number in range(3, 50))]


def xlsx(*sheets, hidden=(), hidden_sheet=None, merge_heading=False, cells=None):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for index, rows in enumerate(sheets):
        sheet = workbook.create_sheet(TITLES[index])
        sheet.sheet_state = "hidden" if index == hidden_sheet else "visible"
        for row in rows:
            sheet.append(row)
        for address, value in (cells or {}).items():
            sheet[address] = value
        for number in hidden:
            sheet.row_dimensions[number].hidden = True
        if merge_heading:
            sheet.merge_cells("A1:B1")
    return _saved(workbook)


def xls(*sheets, hidden=(), hidden_sheet=None, merge_heading=False):
    workbook = xlwt.Workbook()
    for index, rows in enumerate(sheets):
        sheet = workbook.add_sheet(TITLES[index])
        sheet.visibility = int(index == hidden_sheet)
        for y, row in enumerate(rows):
            sheet.row(y).hidden = y + 1 in hidden
            for x, value in enumerate(row):
                if value == "#N/A":
                    sheet.row(y).set_cell_error(x, "#N/A!")
                elif value is not None:
                    sheet.write(y, x, xlwt.Formula(value[1:]) if _is_formula(value) else value)
        if merge_heading:
            sheet.merge(0, 0, 0, 1)
    return _saved(workbook)


def ods(*sheets, hidden=(), hidden_sheet=None, merge_heading=False):
    tables = ""
    for index, rows in enumerate(sheets):
        style = "hidden" if index == hidden_sheet else "shown"
        tables += f'<table:table table:name="{TITLES[index]}" table:style-name="{style}">'
        for number, row in enumerate(rows, start=1):
            visibility = "filter" if number in hidden else "visible"
            cells = "".join(map(_ods_cell, row))
            if merge_heading and number == 1:
                cells = cells.replace("-cell ", '-cell table:number-columns-spanned="2" ', 1)
                cells += "<table:covered-table-cell/>"
            tables += f'<table:table-row table:visibility="{visibility}">{cells}</table:table-row>'
        tables += "</table:table>"
    return ods_of(tables)


def _ods_cell(value):
    if value is None:
        return "<table:table-cell/>"
    if _is_formula(value):
        return f'<table:table-cell table:formula="of:{value}"/>'
    kind = 'office:value-type="string"'
    if value == "#N/A":
        kind += ' office:string-value="" calcext:value-type="error"'
    lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(value).splitlines())
    return f"<table:table-cell {kind}>{lines}</table:table-cell>"


def ods_of(tables):
    content = (
        "<office:document-content><office:automatic-styles>"
        '<style:style style:name="hidden" style:family="table">'
        '<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
        "</office:document-content>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": content,
        }
    )


def _is_formula(value):
    return str(value).startswith("=")


def _saved(workbook):
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()
