"""A night at one version, as its pages show it."""

import threading
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from cachetools import TTLCache, cached

from games import models
from games.club.models import Night
from games.club.nights.lineup import Lineup, lineup_of
from games.common import Visitor, is_code, limits, no_such_room
from games.engine.player import PlayerState
from games.engine.rules import YAHTZEE_POINTS
from games.state import Snapshot, store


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

    @property
    def is_over(self) -> bool:
        return self.night.state == Night.State.FINISHED and not self.running

    def away(self, here: Container[str]) -> list[int]:
        return [e.id for e in self.lineup.attending if e.device and e.device not in here]

    @cached_property
    def _by_device(self) -> dict[str, list[Snapshot]]:
        found = defaultdict(list)
        for table in self.tables:
            for device in {seat.device for seat in table.room.seats.values()}:
                found[device].append(table)
        return found

    def tables_of(self, device: str) -> list[Snapshot]:
        return self._by_device.get(device, [])

    def tables_to_be_at(self, device: str) -> list[Snapshot]:
        """Where the device's pupils are playing. Those that wait for one of them come first."""
        own = {pupil.id for pupil in self.lineup.entries_of(device) if pupil.status == "in"}
        found = []
        for table in self.tables_of(device):
            seats = [p for p in table.room.held_by(device) if self.lineup.entry_of.get(p) in own]
            if seats and table.room.phase == "playing":
                found.append((not table.active.intersection(seats), table.room.id, table))
        return [table for *_, table in sorted(found)]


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
    return Board(lineup_of(night, finished), tables, yahtzees)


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
