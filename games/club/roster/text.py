"""Rows from CSV, plain text or a paste."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from games.club.roster.cells import looks_like_name
from games.club.roster.header import find_header
from games.club.roster.rows import HEADING_ROWS, Row, filled_rows, not_a_roster
from games.common import Refused

# In order of trust: a comma is the likeliest to be just part of a name, as in "Tamm, Mari".
SEPARATORS = "\t;,"
# For text that is not Unicode. Bytes cannot tell these apart, so the first is the default.
ENCODINGS = ("windows-1257", "windows-1252", "windows-1251", "windows-1250", "macintosh")

_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f]")
_OTHER_FORMAT = re.compile(r'\s*(%PDF|%!PS|\{\\rtf|<[?!]|<html|<svg|<table|[\[{][\s{]*")', re.I)


def decode(data: bytes, encoding: str) -> str:
    """`encoding` is for text that is not Unicode."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif data.startswith(codecs.BOM_UTF8) or is_in("utf-8", data):
        encoding = "utf-8"
    if not is_in(encoding, data):
        raise Refused(
            "malformed",
            "This is not a CSV, text or spreadsheet list in the encoding %(encoding)s. "
            "Save it as UTF-8, or copy the names and paste them in.",
            encoding=encoding,
        )
    return data.decode(encoding)


def is_in(encoding: str, data: bytes) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def text_rows(text: str) -> list[Row]:
    # Old Windows programs end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if _OTHER_FORMAT.match(text):
        raise not_a_roster()
    if control := _CONTROL_CHARACTER.search(text):
        raise Refused(
            "malformed",
            "This is not a CSV, text or spreadsheet list: row %(row)s has characters that are "
            "not text. Save it as one of those, or copy the names and paste them in.",
            row=len(text[: control.end()].splitlines()),
        )
    # Word and some web pages have line breaks of their own.
    text = re.sub("[\v\f\x85\u2028\u2029]", "\n", text)
    hint = _EXCEL_HINT.match(text)
    if hint and hint[1] in SEPARATORS + "|":
        return _filled(_split(text[hint.end() :], hint[1]))
    separator = max(SEPARATORS, key=lambda separator: _evidence_for(separator, text))
    return _filled(_split(text, separator))


def _filled(rows: Iterable[list[str]]) -> list[Row]:
    return filled_rows((n, dict(enumerate(row))) for n, row in enumerate(rows, start=1) if any(row))


def _evidence_for(separator: str, text: str) -> tuple[int, int]:
    """How many headings it brings out, and then how many of the first rows it splits."""
    try:
        sample = list(islice(filter(any, _reader(text, separator)), HEADING_ROWS))
    except csv.Error:
        return 0, 0
    header = find_header(_filled(sample))
    split_rows = sum(len(row) > 1 for row in sample)
    if header is None:
        return 0, split_rows
    starts_with_names = any(looks_like_name(row[0]) for row in sample if len(row) > 1)
    if separator == "," and len(sample[header.row.number - 1]) == 1 and starts_with_names:
        # Under a header of one column, a comma is part of the name.
        return header.headings, -1
    return header.headings, split_rows


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    # The added empty line comes out as the last row, unless an open quote has swallowed it.
    rows_read, row = 0, [""]
    try:
        for row in _reader(text + "\n\n", separator):
            rows_read += 1
            yield row
    except csv.Error:
        raise not_a_roster() from None
    if row:
        raise Refused(
            "malformed",
            "Row %(row)s opens a quotation mark that is never closed. Remove it and try again.",
            row=rows_read,
        )
