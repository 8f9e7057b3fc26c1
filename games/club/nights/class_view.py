"""A class game as the projector and the console show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from games.coach import tables as coach_tables
from games.coach.position import Position
from games.coach.turn import Choice
from games.common import alphabetical
from games.engine.dice import row
from games.engine.rules import RULE_SETS
from games.models import Gate
from games.rooms.gate.tallies import Runner
from games.state import Snapshot

MOST_SHOWN = 5


@dataclass(frozen=True)
class ClassGame:
    gate: Gate
    rooms: Sequence[Snapshot]

    @property
    def turns(self) -> int:
        return max(len(RULE_SETS[self.gate.rules].boxes), self.gate.turn + 1)

    @property
    def rows(self) -> list[tuple[int, ...]]:
        """Those of this turn that have been thrown."""
        gate = self.gate
        return [row(gate.deal.seed, gate.turn, throw) for throw in range(gate.throws)]

    @cached_property
    def have_chosen(self) -> list[bool]:
        """For each person who has a choice at this throw."""
        return [
            player.noted is not None
            for room in self.rooms
            for player in room.players
            if room.room.is_gated and player.dice
            if not (room.room.seats[player.id].bot or room.room.seats[player.id].stand_in)
        ]

    @cached_property
    def names(self) -> dict[int, str]:
        return {s.id: s.name for room in self.rooms for s in room.room.seated if s.name}

    @cached_property
    def runners(self) -> list[Runner]:
        runners = [Runner(*fields) for fields in self.gate.race if fields[0] in self.names]
        return sorted(runners, key=lambda one: (one.place, alphabetical(self.names[one.player])))

    @property
    def leaders(self) -> list[Runner]:
        """At most the better half, and never whoever is last."""
        shown = self.runners[: min(MOST_SHOWN, -(-len(self.runners) // 2))]
        return [one for one in shown if one.place == 1 or one.place < self.runners[-1].place]

    @property
    def position(self) -> Position:
        return Position.from_query(self.gate.choices["position"])

    @property
    def best(self) -> Choice | None:
        has_coach = self.gate.choices["best_for"] and coach_tables.is_ready(self.gate.rules)
        return self.position.choices[0] if has_coach else None
