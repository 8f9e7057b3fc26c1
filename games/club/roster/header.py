"""Recognising a header row, in Estonian, English, and the languages that schools meet most."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from games.club.roster.rows import Row

LONGEST_HEADING = 150

# These match a heading as `_plain` leaves it: lower case, with no accents, spaces or punctuation.
_PERSON = (
    "(opila(ne|se|sed|ste)|osalejad?|osalejate|mangijad?|mangijate|liige|liikmed?|laps|lapse"
    "|(pupil|student|player|member|participant|learner|child|eleve|alumn[oa]|estudiante)s?"
    "|ученик[иа]?|учащиися|учащиеся|учащегося|учень|oppila(s|at|an)|schuler(in)?|elever|elev"
    "|skolens|mokinys|uczen|leerling)"
)
_FIRST = (
    "(eesnimi|eesnimed|first(names?)?|givennames?|forenames?|name1|nimi1"
    "|имя|імя|etunimi|prenoms?|vorname|fornamn|fornavn|vards|vardas|imie|voornaam)"
)
_LAST = (
    "(pere(konna)?nimi|pere(konna)?nimed|last(names?)?|surnames?|familynames?|name2|nimi2"
    "|фамилия|прізвище|sukunimi|nomdefamille|nachname|efternamn|e[ft]ternavn|uzvards|pavarde"
    "|nazwisko|achternaam|apellidos?)"
)
_WHOLE = (
    "(nimi|nimed|names?|niminame|namenimi|taisnimi|fullnames?|displayname"
    "|фио|піб|noms?|nombres?|nome|namn|navn|naam|nom(et)?prenom"
    f"|(ees|{_FIRST}|nimi|name)(ja|and|и|i)?{_LAST}|(pere(konna)?|{_LAST})(ja|and|и|i)?{_FIRST})"
)
_KINDS = {
    "first": f"{_PERSON}?{_FIRST}",
    "surname": f"{_PERSON}?{_LAST}",
    "name": f"{_PERSON}?{_WHOLE}|(nameof(the)?|{_WHOLE}|имя){_PERSON}",
    "person": _PERSON,
    "nickname": "huudnimi|nickname",
    "other": "(jrk)?nr|jrk|no|number|id|isikukood|klass|class|grade|group|ruhm|e?mail|epost|meil",
}
_HEADING = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))


@dataclass(frozen=True)
class Header:
    row: Row
    kinds: dict[int, str]
    """What each recognised column holds."""

    @property
    def headings(self) -> int:
        return len(self.kinds)

    def columns(self, *kinds: str) -> list[int]:
        return [column for column, kind in self.kinds.items() if kind in kinds]


def as_header(row: Row) -> Header | None:
    kinds = {column: kind for column, cell in row.cells.items() if (kind := _kind(cell))}
    return Header(row, kinds) if set(kinds.values()) - {"other"} else None


def find_header(rows: Sequence[Row]) -> Header | None:
    """The first of the surest kind, because a lone "Pupils" or "Name:" may be only a title."""
    headers = filter(None, map(as_header, rows))
    return max(headers, key=_sureness, default=None)


def _sureness(header: Header) -> tuple[bool, bool]:
    return header.headings > 1, bool(header.columns("first", "name"))


def name_columns(header: Header) -> tuple[list[int], list[int]]:
    """The columns headed as names, and those headed as surnames."""
    surnames, firsts, wholes = (header.columns(kind) for kind in ("surname", "first", "name"))
    # Beside a surname, "name" can only be the first name. Beside a first name it could be either.
    names = (firsts if surnames else []) or firsts + wholes
    return names or header.columns("person") or header.columns("nickname"), surnames


def _kind(cell: str) -> str | None:
    match = len(cell) < LONGEST_HEADING and _HEADING.fullmatch(_plain(cell))
    return match.lastgroup if match else None


def _plain(cell: str) -> str:
    without_remark = re.sub(r"\([^\d(]*\)$", "", cell)
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", without_remark.casefold()))
