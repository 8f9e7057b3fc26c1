"""Measuring an xlsx before calamine opens it, because running out of memory there is fatal."""

import io
import re
import zipfile
import zlib
from dataclasses import dataclass
from xml.parsers import expat

from games.club.roster.rows import MAX_CELLS, not_a_roster, too_much_data

MAX_UNPACKED = 12 * 1024 * 1024
MAX_PARTS = 300
MAX_SHEETS = 40
# calamine makes a full grid out to the farthest value, however few values there are.
MAX_GRID = 1_000_000
# Each cell gets its own copy of a shared text.
MAX_COPIED_TEXT = 100_000_000

_CELL_ADDRESS = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    EOFError,
    LookupError,
    OverflowError,
    RuntimeError,
    ValueError,
)


def checked_copy(data: bytes) -> io.BytesIO:
    """A new archive of just the parts that were measured, so calamine can see nothing else."""
    copy = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
            tally = _Tally()
            for name, content in _xml_parts(source).items():
                tally.measure(content)
                target.writestr(name, content)
    except _DAMAGE:
        raise not_a_roster() from None
    copy.seek(0)
    return copy


def _xml_parts(source: zipfile.ZipFile) -> dict[str, bytes]:
    entries = source.infolist()
    if len(entries) > MAX_PARTS or sum(entry.file_size for entry in entries) > MAX_UNPACKED:
        raise too_much_data()
    if "xl/workbook.xml" not in source.namelist():
        raise not_a_roster()
    parts = {}
    for entry in entries:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise not_a_roster()
        if re.fullmatch(r"xl/.*\.(xml|rels)|_rels/\.rels", entry.filename):
            with source.open(entry) as part:
                # With no size given, zipfile would unpack all there is before noticing a lie.
                parts[entry.filename] = part.read(entry.file_size)
    return parts


@dataclass
class _Tally:
    """What the parts so far would cost to load."""

    sheets: int = 0
    values: int = 0
    grid: int = 0
    longest_text: int = 0
    # Within the part being read:
    row: int = 0
    column: int = 0
    height: int = 0
    width: int = 0
    text: int = 0
    has_shared_texts: bool = False

    def measure(self, xml: bytes) -> None:
        self.row = self.column = self.height = self.width = self.text = 0
        self.has_shared_texts = False
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = self._characters
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.Parse(xml, True)
        self.grid += self.height * self.width
        if self.grid > MAX_GRID or self.values * self.longest_text > MAX_COPIED_TEXT:
            raise too_much_data()

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheet":
                self.sheets += 1
            case "row":
                self.row, self.column = abs(int(attributes.get("r", self.row + 1))), 0
            case "c" if "r" in attributes:
                self.row, self.column = _position(attributes["r"])
            case "c":
                self.column += 1
            case "v" | "is":  # A cell that is only formatted costs nothing, however far out.
                self.values += 1
                self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            case "si":
                self.text, self.has_shared_texts = 0, True
            case "sst" if int(attributes.get("uniqueCount", 0)) > MAX_GRID:
                raise too_much_data()
        if self.sheets > MAX_SHEETS or self.values > MAX_CELLS:
            raise too_much_data()

    def _characters(self, text: str) -> None:
        if self.has_shared_texts:
            self.text += len(text)
            self.longest_text = max(self.longest_text, self.text)


def _position(address: str) -> tuple[int, int]:
    """The row and column of an address such as "B7"."""
    match = _CELL_ADDRESS.fullmatch(address.upper())
    if match is None:
        raise not_a_roster()
    column = 0
    for letter in match[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(match[2]), column


def _refuse_doctype(*_: object) -> None:
    """Workbooks have none, and its entities could expand without limit."""
    raise not_a_roster()
