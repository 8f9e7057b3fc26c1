"""What would become of each line of a list."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from games.club.roster.marks import mark_of
from games.club.roster.matching import Known, Match, matches
from games.club.roster.naming import final_names
from games.club.roster.pupils import Line
from games.common import Refused
from games.common.names import name_key


@dataclass(frozen=True)
class Candidate:
    line: Line
    name: str
    """Free in the club, so that even a seeming member can be added. Empty if none was read."""
    mark: str
    match: Match | None
    repeated: bool
    """An earlier line has the very same name."""

    @property
    def is_member(self) -> bool:
        return bool(self.match and self.match.believed)

    @property
    def wanted(self) -> bool:
        return not (self.line.left_out or self.is_member)


def propose(
    lists: Sequence[Sequence[Line]], members: Sequence[Known], salt: str
) -> list[Candidate]:
    """Each list is matched with the club as the lists before it would leave it."""
    candidates: list[Candidate] = []
    for lines in lists:
        known = [*members, *(Known(c.name, c.mark) for c in candidates if c.wanted and c.name)]
        taken = [*(member.name for member in members), *(each.name for each in candidates)]
        candidates += _candidates(lines, known, taken, salt)
    return candidates


def sure_newcomers(candidates: Sequence[Candidate]) -> list[Known]:
    """For where nobody can be asked."""
    for candidate in candidates:
        if candidate.match and not candidate.match.believed:
            raise Refused(
                "malformed",
                "Is “%(name)s” the member “%(member)s”, or another pupil? Leave the name out, "
                "or add the list on the club's page, which asks.",
                name=candidate.line.pupil.full_name,
                member=candidate.match.member,
            )
    return [Known(candidate.name, candidate.mark) for candidate in candidates if candidate.wanted]


def _candidates(
    lines: Sequence[Line], members: Sequence[Known], taken: list[str], salt: str
) -> list[Candidate]:
    named = [at for at, line in enumerate(lines) if line.pupil.name]
    listed = [at for at in named if not lines[at].left_out]
    pupils = [lines[at].pupil for at in listed]
    found = {listed[row]: match for row, match in matches(pupils, members, salt).items()}
    # Those who are likely to be added get the plainest names.
    named.sort(key=lambda at: (lines[at].left_out, at in found and found[at].believed))
    names = final_names([lines[at].pupil for at in named], pupils, taken)
    name_at = dict(zip(named, names, strict=True))

    seen: Counter[str] = Counter()
    candidates = []
    for at, line in enumerate(lines):
        key, name = name_key(line.pupil.full_name), name_at.get(at, "")
        seen[key] += 1
        mark = mark_of(line.pupil, salt) if name else ""
        candidates.append(Candidate(line, name, mark, found.get(at), bool(name) and seen[key] > 1))
    return candidates
