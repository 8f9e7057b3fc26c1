"""A night at one version, as its pages show it."""

import threading
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cachetools import TTLCache, cached

from games import models
from games.club.models import Night
from games.club.nights import desk
from games.club.nights.class_view import ClassView
from games.club.nights.lineup import Lineup, lineup_of
from games.common import Visitor, is_code, limits, no_such_room
from games.engine.player import PlayerState
from games.models import rows
from games.state import Snapshot, store


class Row(NamedTuple):
    player: int
    name: str
    total: int | None


@dataclass(frozen=True, eq=False)
class Board:
    lineup: Lineup
    tables: Sequence[Snapshot]
    """This round's, by number."""
    yahtzees: Mapping[int, tuple[int, int]]
    """By player id: how many they have scored in this game, and the face of the latest."""
    latest: Mapping[int, tuple[int, str, int]]
    """By game id: the player, box and points of its latest score."""
    class_game: models.ClassGame | None
    """If this round is a class game."""

    @property
    def night(self) -> Night:
        return self.lineup.night

    @cached_property
    def version(self) -> int:
        running = sum(part.version for part in [*self.tables, self.class_game] if part)
        return self.night.version + self.lineup.earlier_versions + running

    @cached_property
    def running(self) -> list[Snapshot]:
        return [table for table in self.tables if table.room.phase == "playing"]

    @property
    def dice(self) -> str:
        real = self.tables and all(table.room.policy.has_pad for table in self.tables)
        return "same" if self.class_game else "real" if real else "own"

    @cached_property
    def class_view(self) -> ClassView | None:
        """While it is being played."""
        is_on = self.class_game and self.class_game.stage != models.ClassGame.Stage.OVER
        return ClassView(self.class_game, self.tables) if self.class_game and is_on else None

    def rows(self, table: Snapshot) -> list[Row]:
        """Everybody at a table, with their total if it is known."""
        names, playing = table.room.names("en"), {player.id: player for player in table.players}
        found = []
        for seat in table.room.seats.values():
            total = self.lineup.paper_totals.get(seat.id)
            if total is None and seat.id in playing and playing[seat.id].turns:
                total = table.result(playing[seat.id])
            if seat.id in playing or total is not None:
                found.append(Row(seat.id, names[seat.id], total))
        return found

    @property
    def is_over(self) -> bool:
        return self.night.state == Night.State.FINISHED and not self.running

    @cached_property
    def move(self) -> desk.Move:
        phones = any(not table.room.policy.has_pad for table in self.running)
        playing = (phones, self.running, self.class_view, self.lineup.missing)
        return desk.next_move(self.night, desk.Playing(*map(bool, playing)))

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
    event = rows.number(models.Event, "id", code=code) if is_code(code) else None
    version = event and rows.number(Night, "version", event_id=event)
    if not version:
        raise no_such_room()
    night, in_class = _night_and_tables(code, version)
    if not night.round:
        return Board(lineup_of(night, 0), (), {}, {}, None)
    tables = sorted(store.current_of(in_class).values(), key=lambda table: table.room.id)
    class_game = _class_game(night) if any(in_class.values()) else None
    apart = [] if class_game else tables
    yahtzees = {
        player.id: (count, _latest_face(table.game.seed, player.id, count))
        for table in apart
        for player in table.game.players
        if (count := _yahtzees(table, player))
    }
    latest = {
        table.room.game_id: _latest_score(table.game.seed, table.room.game_id, turns)
        for table in apart
        if not table.room.policy.has_pad and (turns := sum(p.turns for p in table.game.players))
    }
    # Real dice can be taken back, so there a finished game may go on and finish again.
    settled = sum(t.room.arranged if t.room.policy.has_pad else t.game.finished for t in tables)
    settled += class_game is not None and class_game.stage == models.ClassGame.Stage.OVER
    return Board(lineup_of(night, settled), tables, yahtzees, latest, class_game)


@cached(TTLCache(64, ttl=60), lock=threading.Lock())
def _night_and_tables(code: str, version: int) -> tuple[Night, Mapping[str, bool]]:
    """This round's by code, with whether they are in a class game. Each phone asks at each move,
    and neither changes without a new version."""
    night = Night.objects.select_related("club", "event").filter(event__code=code).first()
    if night is None:
        raise no_such_room()
    tables = night.tables.values_list("room__code", "in_class")
    return night, dict(tables.filter(round=night.round)) if night.round else {}


def _class_game(night: Night) -> models.ClassGame | None:
    return night.event.class_games.filter(round=night.round).select_related("deal").first()


def _yahtzees(table: Snapshot, player: PlayerState) -> int:
    if not player.card.get("yahtzee"):
        return 0
    return 1 + player.extra_bonus // (table.game.rules.extra_bonus or 1)


@cached(TTLCache(1024, ttl=3600), lock=threading.Lock())
def _latest_face(seed: str, player: int, count: int) -> int:
    """The seed and the count only tell one Yahtzee from another in the cache."""
    alike = [str(face) * 5 for face in range(1, 7)]
    rolls = models.LoggedMove.objects.filter(player_id=player, dice__in=alike).order_by("-step")
    dice = rolls.values_list("dice", flat=True).first()  # none if the 50 was written by hand
    return int(dice[0]) if dice else 0


@cached(TTLCache(1024, ttl=600), lock=threading.Lock())
def _latest_score(seed: str, game: int, turns: int) -> tuple[int, str, int]:
    """The seed and the turns only tell one moment from another in the cache."""
    scores = models.LoggedMove.objects.filter(game=game, action="score").order_by("-id")
    return scores.values_list("player_id", "box", "points")[0]
