"""A night at one version, as its pages show it."""

import threading
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from cachetools import TTLCache, cached
from django.db.models import Sum

from games import models
from games.club.models import Chair, Entry, Night
from games.club.results import standings
from games.club.results.standings import Standing
from games.common import Visitor, alphabetical, is_code, limits, no_such_room
from games.engine.player import PlayerState
from games.engine.rules import YAHTZEE_POINTS
from games.models import Claim
from games.state import Snapshot, store


@dataclass(frozen=True, eq=False)
class Lineup:
    """All but the running scores: it changes when the night does or a table finishes."""

    version: int
    night: Night
    hosts: frozenset[str]
    members: Sequence[tuple[str, str]]
    """Names, each with the device that last had it."""
    has_roster: bool
    """Whether there are members who did not just come tonight, and so a list to pick from."""
    entries: Sequence[Entry]
    claims: Sequence[Claim]
    entry_of: Mapping[int, int]
    """By player id, in this round."""
    standings: Sequence[Standing]
    earlier_versions: int

    @cached_property
    def top(self) -> list[Standing]:
        return standings.top(self.standings)

    @cached_property
    def attending(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.status == Entry.Status.IN]

    @cached_property
    def by_id(self) -> dict[int, Entry]:
        return {entry.id: entry for entry in self.entries}

    def entries_of(self, device: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.device == device]

    def knows(self, device: str) -> bool:
        asking = any(claim.device == device for claim in self.claims)
        return device in self.hosts or asking or bool(self.entries_of(device))


@dataclass(frozen=True, eq=False)
class Board:
    lineup: Lineup
    tables: Sequence[Snapshot]
    """This round's, by number."""
    yahtzees: Mapping[int, tuple[int, int]]
    """By player id: how many they have scored in this game, and the face of the latest."""

    @property
    def night(self) -> Night:
        return self.lineup.night

    @cached_property
    def version(self) -> int:
        running = sum(table.version for table in self.tables)
        return self.night.version + self.lineup.earlier_versions + running

    @cached_property
    def running(self) -> list[Snapshot]:
        return [table for table in self.tables if table.room.phase == "playing"]

    def away(self, here: Container[str]) -> list[int]:
        return [e.id for e in self.lineup.attending if e.device and e.device not in here]

    def tables_of(self, device: str) -> list[Snapshot]:
        return [table for table in self.tables if table.room.knows(device)]

    def table_to_be_at(self, device: str) -> Snapshot | None:
        attending = any(entry.device == device for entry in self.lineup.attending)
        return next((t for t in self.running if attending and t.room.held_by(device)), None)


def find_board(code: str, visitor: Visitor) -> Board:
    return limits.look_up(visitor, lambda: load(code), lambda b: b.lineup.knows(visitor.device))


def load(code: str) -> Board:
    nights = Night.objects.select_related("club", "event").filter(event__code=code)
    night = nights.first() if is_code(code) else None
    if night is None:
        raise no_such_room()
    codes = night.tables.filter(round=night.round).values_list("room__code", flat=True)
    tables = sorted(store.current_of(list(codes)).values(), key=lambda table: table.room.id)
    yahtzees = {
        player.id: (count, _latest_face(table.game.seed, player.id, count))
        for table in tables
        for player in table.game.players
        if (count := _yahtzees(table, player))
    }
    finished = sum(table.room.phase == "finished" for table in tables)
    return Board(_lineup(night, finished), tables, yahtzees)


@cached(
    TTLCache(64, ttl=60),
    key=lambda night, finished: (night.code, night.version, finished),
    lock=threading.Lock(),
)
def _lineup(night: Night, finished: int) -> Lineup:
    entries = [entry for entry in night.entries.select_related("member") if entry.name]
    entries.sort(key=lambda entry: alphabetical(entry.name))
    ranked = {
        entry.id: entry.name
        for entry in entries
        if entry.status in (Entry.Status.IN, Entry.Status.LEFT)
    }
    chairs = Chair.objects.filter(table__night=night, table__round=night.round)
    members = night.club.members_by_name()
    earlier = night.tables.filter(round__lt=night.round)
    return Lineup(
        version=night.version + earlier.count() + finished,
        night=night,
        hosts=frozenset(night.club.hosts.values_list("device", flat=True)),
        members=[(member.name, member.device) for member in members],
        has_roster=len(members) > len(ranked) or any(member.marks for member in members),
        entries=entries,
        claims=list(night.event.claims.order_by("id")),
        entry_of=dict(chairs.values_list("player_id", "entry_id")),
        standings=standings.rank(ranked, standings.tally(standings.results(night.tables.all()))),
        earlier_versions=earlier.aggregate(sum=Sum("room__version"))["sum"] or 0,
    )


def _yahtzees(table: Snapshot, player: PlayerState) -> int:
    if player.card.get("yahtzee") != YAHTZEE_POINTS:
        return 0
    return 1 + player.extra_bonus // (table.game.rules.extra_bonus or 1)


@cached(TTLCache(1024, ttl=3600), lock=threading.Lock())
def _latest_face(seed: str, player: int, count: int) -> int:
    """The seed and the count only tell one Yahtzee from another in the cache."""
    alike = [str(face) * 5 for face in range(1, 7)]
    rolls = models.LoggedMove.objects.filter(player_id=player, dice__in=alike).order_by("-step")
    return int(rolls.values_list("dice", flat=True)[0][0])
