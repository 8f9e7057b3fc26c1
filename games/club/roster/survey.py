"""A pass over a workbook's XML for what calamine does not tell.

That is what it would cost to load, because running out of memory there is fatal, and which rows
are hidden and which cells are formulas or merged.
"""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass, field
from xml.parsers import expat

from games.club.roster.rows import MAX_CELLS, not_a_roster, too_much_data

MAX_SHEETS = 40
MAX_ELEMENTS = 5 * MAX_CELLS
# calamine makes a full grid out to the farthest value, however few values there are.
MAX_GRID = 1_000_000
# Each cell gets its own copy of a shared or repeated text.
MAX_COPIED_TEXT = 100_000_000

_CELL_ADDRESS = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")


@dataclass
class Unseen:
    """Of one sheet. Rows and columns count from 1."""

    hidden: set[int] = field(default_factory=set)
    formulas: set[tuple[int, int]] = field(default_factory=set)
    """Cells that should have a value, so that an empty one has failed."""
    wide: set[tuple[int, int]] = field(default_factory=set)
    """Cells that are merged with the next."""
    height: int = 0
    width: int = 0


class Survey(ABC):
    def __init__(self) -> None:
        self.sheets: defaultdict[str, Unseen] = defaultdict(Unseen)
        self.sheet = Unseen()
        self.row = self.column = self.text = self.longest_text = 0
        self.elements = self.values = self.sheet_count = self.grid = 0

    @abstractmethod
    def unseen_in(self, title: str) -> Unseen: ...

    @abstractmethod
    def element(self, tag: str, attributes: dict[str, str]) -> None: ...

    def read(self, part: str, xml: bytes) -> None:
        self.start_sheet(part)
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._count
        parser.CharacterDataHandler = lambda text: self.note_text(len(text))
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.Parse(xml, True)
        if self.values * self.longest_text > MAX_COPIED_TEXT:
            raise too_much_data()

    def _count(self, tag: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        self.element(tag.rpartition(":")[2], attributes)
        if self.elements > MAX_ELEMENTS or self.sheet_count > MAX_SHEETS:
            raise too_much_data()

    def start_sheet(self, key: str) -> None:
        self.sheet = self.sheets[key] = Unseen()
        self.row = self.column = self.text = 0

    def note_text(self, length: int) -> None:
        self.text += length
        self.longest_text = max(self.longest_text, self.text)

    def note_values(self, count: int = 1) -> None:
        """A cell that is only formatted costs nothing, however far out."""
        sheet = self.sheet
        self.grid -= sheet.height * sheet.width
        sheet.height, sheet.width = max(sheet.height, self.row, 1), max(sheet.width, self.column, 1)
        self.grid += sheet.height * sheet.width
        self.values += count
        if self.grid > MAX_GRID or self.values > MAX_CELLS:
            raise too_much_data()


class XlsxSurvey(Survey):
    def __init__(self) -> None:
        super().__init__()
        self.links: dict[str, str] = {}
        self.targets: dict[str, str] = {}
        self.part = self.cell_type = ""

    def unseen_in(self, title: str) -> Unseen:
        target = self.targets[self.links[title]]
        return self.sheets["xl/" + target.removeprefix("/").removeprefix("xl/")]

    def read(self, part: str, xml: bytes) -> None:
        self.part = part
        super().read(part, xml)

    def note_text(self, length: int) -> None:
        if self.cell_type == "shared":
            super().note_text(length)

    def element(self, tag: str, attributes: dict[str, str]) -> None:
        match tag:
            case "c":
                self.cell_type, self.column = attributes.get("t", ""), self.column + 1
                if "r" in attributes:
                    self.row, self.column = _position(attributes["r"])
            case "v" | "is":
                self.note_values()
                if self.cell_type == "e":
                    self.sheet.formulas.add((self.row, self.column))
            case "f" if self.cell_type != "str":  # One of type "str" may rightly give "".
                self.note_values(0)
                self.sheet.formulas.add((self.row, self.column))
            case "row":
                self.row, self.column = abs(int(attributes.get("r", self.row + 1))), 0
                if attributes.get("hidden") in ("1", "true"):
                    self.sheet.hidden.add(self.row)
            case "mergeCell" if ":" in attributes.get("ref", ""):
                first, last = map(_position, attributes["ref"].replace("$", "").split(":"))
                self.sheet.wide.update([first] if last[1] > first[1] else [])
            case "si":
                self.text, self.cell_type = 0, "shared"
            case "sst" if int(attributes.get("uniqueCount", 0)) > MAX_GRID:
                raise too_much_data()
            case "sheet":
                self.sheet_count += 1
                links = (value for name, value in attributes.items() if name.endswith(":id"))
                self.links[attributes.get("name", "")] = next(links, "")
            case "Relationship" if self.part == "xl/_rels/workbook.xml.rels":
                self.targets[attributes["Id"]] = attributes["Target"]


class OdsSurvey(Survey):
    """In ods, one element can stand for any number of equal rows, cells or spaces."""

    rows = 1
    is_hidden = is_error = False

    def unseen_in(self, title: str) -> Unseen:
        return self.sheets[f"table {title}"]

    def element(self, tag: str, attributes: dict[str, str]) -> None:
        match tag:
            case "table-cell" | "covered-table-cell":
                self._cell(attributes)
            case "table-row":
                self.rows = _count(attributes, "table:number-rows-repeated")
                self.row, self.column = self.row + self.rows, 0
                self.is_hidden = attributes.get("table:visibility", "visible") != "visible"
            case "p" if not self.is_error:  # A formula that rightly gives "" has an empty one.
                self.sheet.formulas.discard((self.row, self.column))
            case "s":
                self.note_text(_count(attributes, "text:c"))
            case "table":
                self.sheet_count += 1
                self.start_sheet(f"table {attributes.get('table:name')}")

    def _cell(self, attributes: dict[str, str]) -> None:
        columns = _count(attributes, "table:number-columns-repeated")
        self.column, self.text = self.column + columns, 0
        self.is_error = attributes.get("calcext:value-type") == "error"
        contents = [value for name, value in attributes.items() if re.search("value|formula", name)]
        if not contents:
            return
        self.note_values(self.rows * columns)
        self.note_text(sum(map(len, contents)))
        if self.is_hidden:
            self.sheet.hidden.update(range(self.row - self.rows + 1, self.row + 1))
        if _count(attributes, "table:number-columns-spanned") > 1:
            self.sheet.wide.add((self.row, self.column))
        if self.is_error or "table:formula" in attributes:
            self.sheet.formulas.add((self.row, self.column))


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))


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
