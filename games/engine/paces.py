"""Who may move now. Each pace states only how it differs."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.player import PlayerState

Players = Sequence[PlayerState]


@dataclass(frozen=True, eq=False)
class Pace:
    id: str
    one_at_a_time: bool = False
    in_rounds: bool = True
    """Nobody begins a turn before all have had the last."""
    in_lockstep: bool = False
    """A move is only noted, until all have chosen theirs. See `lockstep`."""

    def in_line(self, table: Players, playing: Players) -> Players:
        """Taking turns, a full column passes for as long as others play on."""
        return table if playing and self.one_at_a_time else playing

    def movers(self, awaited: Players) -> Players:
        if not self.one_at_a_time:
            return awaited
        # Someone let back in further up the table does not interrupt a turn in progress.
        return [player for player in awaited if player.dice] or awaited[:1]


TURNS = Pace("turns", one_at_a_time=True)
TOGETHER = Pace("together")
LOCKSTEP = Pace("lockstep", in_lockstep=True)
ANYONE = Pace("anyone", in_rounds=False)

PACES = {pace.id: pace for pace in (TURNS, TOGETHER)}
"""Those that a host can choose. The others come with a kind of dice."""
