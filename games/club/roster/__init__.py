"""A teacher's list of pupils, from a file or a paste, turned into club members.

`text` and `workbook` make rows, `pupils` finds the names in them and notes what is doubtful, and
`reading` applies the host's choices. `matching` and `naming` work out a `proposal`, which the host
sees before `adding` stores anything. A list that cannot be read at all raises `Refused`.
"""

from games.club.roster.marks import mark_of
from games.club.roster.pupils import Pupil

__all__ = ["Pupil", "mark_of"]
