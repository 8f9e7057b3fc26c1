"""A game as an immutable value: who may move, what each has scored, and whether it is over."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from games.engine.dice import table_order
from games.engine.rules import Card, RuleSet

PACES = ("turns", "together")
ROLLS = 3


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    card: Card = field(default_factory=dict)
    extra_bonus: int = 0
    dice: tuple[int, ...] = ()
    held: tuple[int, ...] = ()
    rolls_left: int = ROLLS
    step: int = 0
    turns: int = 0
    """Turns completed. Below the game's `round`, the player is catching up."""
    last_box: str = ""
    out: bool = False
    """Left, or not yet let in. The card is kept."""


@dataclass(frozen=True)
class Game:
    rules: RuleSet
    pace: str
    seed: str = field(repr=False)
    players: tuple[Player, ...]
    """In table order."""
    round: int = 0
    """How many turns the table has completed."""
    turn_limit: int | None = None
    """Set when the game is to end early, with so many turns each."""

    def player(self, player_id: int) -> Player:
        return next(player for player in self.players if player.id == player_id)

    def total(self, player: Player) -> int:
        card = player.card
        return sum(card.values()) + self.rules.upper_bonus_for(card) + player.extra_bonus

    def place(self, player: Player) -> int | None:
        """Equal totals share a place: 1, 1, 3."""
        if player.out or not self.finished:
            return None
        total = self.total(player)
        return 1 + sum(not other.out and self.total(other) > total for other in self.players)

    def has_turns_left(self, player: Player) -> bool:
        at_limit = self.turn_limit is not None and player.turns >= self.turn_limit
        return not (player.out or at_limit or self.rules.is_full(player.card))

    @cached_property
    def finished(self) -> bool:
        return not any(self.has_turns_left(player) for player in self.players)

    @cached_property
    def awaited(self) -> tuple[Player, ...]:
        """Who has yet to play this round. Nobody waits for a player who is catching up."""
        playing = [p for p in self.players if p.turns >= self.round and self.has_turns_left(p)]
        # Taking turns, a full column passes for as long as others play on.
        in_line = self.players if playing and self.pace == "turns" else playing
        return tuple(p for p in in_line if p.turns == self.round and not p.out)

    @cached_property
    def active(self) -> frozenset[int]:
        """The players who may move now."""
        movers = list(self.awaited)
        if self.pace == "turns":
            # Someone let back in further up the table does not interrupt a turn in progress.
            movers = [player for player in movers if player.dice] or movers[:1]
        movers += [p for p in self.players if p.turns < self.round and self.has_turns_left(p)]
        return frozenset(player.id for player in movers)


def new_game(rules: RuleSet, pace: str, seed: str, player_ids: Iterable[int]) -> Game:
    return Game(rules, pace, seed, tuple(map(Player, table_order(seed, player_ids))))
