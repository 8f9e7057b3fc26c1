"""Who is at a night, and how they stand: all of it but the running scores.

It is built anew at every join, so it reads bare values and works the standings out only if asked.
"""

import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from cachetools import TTLCache, cached

from games.club import cards
from games.club.colleagues import Cover, cover_of
from games.club.models import Chair, Entry, Night, Tables
from games.club.nights import votes
from games.club.results import standings
from games.club.results.standings import Result, Standing
from games.common import alphabetical, looks, ranking
from games.engine.dice import REAL
from games.models import Claim, Notice


class Pupil(NamedTuple):
    """An entry."""

    id: int
    name: str
    status: str
    device: str
    is_bot: bool
    no_device: bool
    vote: int | None
    is_new: bool
    """To the club."""
    thrown: Sequence[str]
    face: str
    """The one that they have at their table too."""


class Missing(NamedTuple):
    round: int
    name: str


class Listed(NamedTuple):
    """A member."""

    id: int
    name: str
    newcomer: bool


@dataclass(frozen=True, eq=False)
class Lineup:
    version: int
    """It rises when the night changes or a table's result does."""
    night: Night
    owners: frozenset[str]
    """The devices that have the club's key."""
    cover: Cover | None
    members: Sequence[Listed]
    entries: Sequence[Pupil]
    known: Mapping[str, Sequence[str]]
    """By device, the names of the members that it has been."""
    has_cards: bool
    claims: Sequence[Claim]
    notices: Sequence[Notice]
    entry_of: Mapping[int, int] = field(default_factory=dict)
    """By player id, in this round."""
    paper_totals: Mapping[int, int] = field(default_factory=dict)
    """By player id, in this round."""
    erased: frozenset[int] = frozenset()
    """The entries that have a result which does not count."""
    results: Sequence[Result] = ()
    missing: Sequence[Missing] = ()
    """The totals that the host has yet to type, the earliest first."""
    earlier_versions: int = 0
    has_divided_throw: bool = False

    @property
    def colleagues(self) -> frozenset[str]:
        """By the clock, since a link expires with no new version."""
        return self.cover.devices_now - self.owners if self.cover else frozenset()

    @property
    def hosts(self) -> frozenset[str]:
        """All who may use the desk."""
        return self.owners | self.colleagues

    @cached_property
    def standings(self) -> list[Standing]:
        """Whoever was removed is listed only for what they had earned."""
        tallies = standings.tally(self.results)
        listed = (p for p in self.entries if p.status in ("in", "left") or p.id in tallies)
        return standings.rank({pupil.id: pupil.name for pupil in listed}, tallies)

    @cached_property
    def top(self) -> list[Standing]:
        return standings.top(self.standings) if self.results else []

    @cached_property
    def podium(self) -> list[tuple[int, Standing]]:
        return ranking.down_to(ranking.PODIUM, standings.placed(self.standings))

    @cached_property
    def unlisted(self) -> list[Pupil]:
        return [entry for entry in self.entries if entry.status == Entry.Status.WAITING]

    @cached_property
    def attending(self) -> list[Pupil]:
        return [entry for entry in self.entries if entry.status == Entry.Status.IN]

    @cached_property
    def seated(self) -> frozenset[int]:
        return frozenset(self.entry_of.values())

    @cached_property
    def by_id(self) -> dict[int, Pupil]:
        return {entry.id: entry for entry in self.entries}

    @cached_property
    def question(self) -> votes.Question | None:
        return votes.question(self.night)

    @cached_property
    def votes(self) -> list[int]:
        return votes.cast((pupil.vote for pupil in self.attending), self.night.hands)

    @cached_property
    def thrown(self) -> list[str]:
        """In the lesson's experiment. A leaver's throws stay on the chart."""
        return [faces for pupil in self.entries for faces in pupil.thrown]

    @cached_property
    def absent(self) -> list[Listed]:
        came = {p.name for p in self.entries if p.status != Entry.Status.ASKING}
        return [member for member in self.members if member.name not in came]

    @cached_property
    def plan(self) -> list[list[Pupil]]:
        here = {pupil.id: pupil for pupil in self.attending}
        return [[here[entry] for entry in table if entry in here] for table in self.night.plan]

    @cached_property
    def to_pick(self) -> tuple[str, ...]:
        """Not the names typed tonight, while one can type: each join would change every page."""
        typing = self.night.naming == Night.Naming.ANY
        return tuple(member.name for member in self.members if not (typing and member.newcomer))

    @cached_property
    def _by_device(self) -> dict[str, list[Pupil]]:
        found = defaultdict(list)
        for entry in self.entries:
            if entry.status != Entry.Status.WAITING:
                found[entry.device].append(entry)
        return found

    def entries_of(self, device: str) -> list[Pupil]:
        return self._by_device.get(device, [])

    def knows(self, device: str) -> bool:
        asking = device in {one.device for one in self.claims} | {p.device for p in self.unlisted}
        return device in self.hosts or asking or bool(self.entries_of(device))


@cached(
    TTLCache(64, ttl=60),
    key=lambda night, settled: (night.code, night.version, settled),
    condition=threading.Condition(),
)
def lineup_of(night: Night, settled: int) -> Lineup:
    """`settled` rises whenever a result of this round may have changed."""
    everybody = night.club.everybody.values_list("id", "name", "card", "has_left")
    members = {row[0]: row[1:] for row in everybody}
    known: defaultdict[str, list[str]] = defaultdict(list)
    devices = cards.known(night.code).filter(member__club=night.club_id)
    for device, member in devices.values_list("device", "member"):
        known[device] += members.get(member, ())[:1]
    entries, newcomers = [], set()
    columns = ("id", "member", "own_name", "status", "device", "newcomer", "no_device", "vote")
    for row in night.entries.values_list(*columns, "thrown", "member__person"):
        entry, member, own_name, status, device, newcomer, no_device, vote, thrown, person = row
        if name := own_name or (members[member][0] if member in members else ""):
            is_bot = not (device or member or no_device)
            own = (is_bot, no_device, vote, newcomer, tuple(thrown), looks.of(person or entry).face)
            entries.append(Pupil(entry, name, status, device, *own))
        if newcomer:
            newcomers.add(member)
    listed = [Listed(m, name, m in newcomers) for m, (name, _, left) in members.items() if not left]
    named = {entry.id for entry in entries}  # a claim may have come since they were read

    gathering = Lineup(
        version=night.version,
        night=night,
        owners=frozenset(night.club.hosts.values_list("device", flat=True)),
        cover=cover_of(night.club),
        members=sorted(listed, key=lambda member: alphabetical(member.name)),
        entries=sorted(entries, key=lambda entry: alphabetical(entry.name)),
        known=dict(known),
        has_cards=any(card for _, card, _ in members.values()),
        claims=[claim for claim in night.event.claims.order_by("id") if claim.wanted in named],
        notices=list(night.event.notices.order_by("id")),
    )
    return _with_rounds(gathering, settled) if night.round else gathering


def _with_rounds(lineup: Lineup, settled: int) -> Lineup:
    night = lineup.night
    tables, chairs = night.tables.all(), Chair.objects.filter(table__night=night)
    seats = chairs.filter(table__round=night.round).values_list("player", "entry", "paper_total")
    rooms = tables.values_list("round", "room__version", "room__dice")
    class_games = night.event.class_games.values_list("round", "version")
    earlier = sum(version for number, version, _ in rooms if number < night.round)
    earlier += sum(version for number, version in class_games if number < night.round)
    return replace(
        lineup,
        version=night.version + earlier + settled,
        entry_of={player: entry for player, entry, _ in seats},
        paper_totals={player: total for player, _, total in seats if total is not None},
        erased=frozenset(chairs.filter(erased=True).values_list("entry", flat=True)),
        results=standings.results(tables),
        missing=_missing(tables) if any(dice == REAL.id for *_, dice in rooms) else (),
        earlier_versions=earlier,
        has_divided_throw=bool(class_games) and votes.most_divided(night) is not None,
    )


def _missing(tables: Tables) -> list[Missing]:
    chairs = standings.missing_totals(tables).order_by("table", "id")
    return [Missing(*row) for row in chairs.values_list("table__round", "player__name")]
