"""CSV that opens properly in Estonian and English Excel, where no name becomes a formula."""

import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from defusedcsv import csv

Cell = str | int | float | None

_SEPARATOR = r"[,;\t\r\n]"
# defusedcsv writes a bar as "\|" in the cells that it guards.
_SIGN = r"(?:[=+\-@|%]|\\\|)"
# Apostrophes are here so that one typed before a sign is told from one that we added.
_PADDING = r"""['"\s]"""
# defusedcsv guards a cell's first character. But the other language's Excel splits on the other
# separator, so a cell may also start inside a name, and lose quotes and spaces as it does.
_HIDDEN_FORMULA = re.compile(f"^(?={_PADDING}+{_SIGN})|(?<={_SEPARATOR})(?={_PADDING}*{_SIGN})")
_ADDED_APOSTROPHE = re.compile(f"(?:^|(?<={_SEPARATOR}))'(?={_PADDING}*{_SIGN})")


def write_csv(
    header: Sequence[str], rows: Iterable[Sequence[Cell]], *, decimal_comma: bool
) -> bytes:
    """UTF-8 with the mark that tells Excel so. `decimal_comma` also means semicolons."""
    out = io.StringIO()
    separator = ";" if decimal_comma else ","
    plain = csv.writer(out, delimiter=separator)
    quoted = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_ALL)
    for row in [header, *rows]:
        # Left alone, csv quotes only for its own separator, and a reader may go by the other.
        splits = any(isinstance(cell, str) and re.search(_SEPARATOR, cell) for cell in row)
        (quoted if splits else plain).writerow([_as_text(cell, decimal_comma) for cell in row])
    return out.getvalue().encode("utf-8-sig")


def _as_text(cell: Cell, decimal_comma: bool) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return _HIDDEN_FORMULA.sub("'", cell)
    # No exponent, which defusedcsv would take for a formula after a minus sign.
    digits = f"{Decimal(str(cell)):f}".removesuffix(".0")
    return digits.replace(".", ",") if decimal_comma else digits


def undefused(cell: str) -> str:
    """The text that `write_csv` was given for this cell.

    >>> undefused("'=a;'=b")
    '=a;=b'
    """
    if re.match(f"'{_SIGN}", cell):
        cell = cell.replace("\\|", "|")
    return _ADDED_APOSTROPHE.sub("", cell)
