"""A teacher's list of pupils, from a file or a paste, turned into club members.

`text` and `workbook` make rows, `header` and `pupils` find the names in them, and `members`
decides who is new. Whatever is unclear raises `Refused`, with the cause and the fix.
"""

from games.club.roster.members import Known, mark_of, new_members
from games.club.roster.pupils import Pupil, pupils_in
from games.club.roster.rows import MAX_ROWS
from games.club.roster.text import decode, text_rows
from games.club.roster.workbook import is_workbook, workbook_rows
from games.common.refusals import Refused

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "Known",
    "Pupil",
    "mark_of",
    "new_members",
    "read_file",
    "read_text",
]

MAX_BYTES = 1024 * 1024


def read_file(data: bytes) -> list[Pupil]:
    """The pupils in a CSV, text or xlsx file, which is known by its content."""
    _check_size(data)
    return pupils_in(workbook_rows(data) if is_workbook(data) else text_rows(decode(data)))


def read_text(text: str) -> list[Pupil]:
    """The pupils in pasted text.

    >>> [pupil.name for pupil in read_text("Mari, Jüri, Kati")]
    ['Mari', 'Jüri', 'Kati']
    """
    _check_size(text.encode(errors="replace"))
    return pupils_in(text_rows(text))


def _check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Refused(
            "malformed", "The list is larger than 1 MB. Copy just the names and paste them in."
        )
