"""Two games on the same dice, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from games.coach import bots
from games.coach.keeps import Faces
from games.coach.position import Position
from games.coach.review import Review
from games.engine.dice import SAME
from games.engine.game import GameState, new_game
from games.engine.moves import Move, apply
from games.engine.paces import TURNS
from games.engine.rules import RuleSet
from games.state import Snapshot
from games.state.loading import logged_moves

# By the most that a turn's choices cost. They tell nothing of the dice.
SQUARES = ((0.5, "🟩"), (3, "🟨"), (float("inf"), "🟧"))


class Chosen(NamedTuple):
    box: str | None
    keep: Faces | None


class Step(NamedTuple):
    turn: int
    position: Position
    chosen: Chosen


@dataclass(frozen=True)
class Solo:
    """A finished game of one."""

    game: GameState
    steps: Sequence[Step]

    @property
    def total(self) -> int:
        return self.game.total(self.game.players[0])


def played(snapshot: Snapshot) -> Solo:
    game = _start(snapshot.game.rules, snapshot.game.seed, snapshot.game.players[0].id)
    steps = []
    for move, _ in logged_moves(snapshot):
        steps.append(_step(game, move))
        game, _ = apply(game, move)
    return Solo(game, steps)


@lru_cache(maxsize=64)
def by_the_expert(rules: RuleSet, seed: str) -> Solo:
    """It plays as anybody does, without knowing the dice to come."""
    game, steps = _start(rules, seed, 1), []
    while not game.finished:
        move = bots.next_move("expert", rules, game.players[0])
        steps.append(_step(game, move))
        game, _ = apply(game, move)
    return Solo(game, steps)


def parting(one: Solo, other: Solo) -> tuple[Step, Step] | None:
    """The first choice that they made differently. Until then they had the same dice and card."""
    pairs = zip(one.steps, other.steps, strict=False)
    return next((pair for pair in pairs if pair[0].chosen != pair[1].chosen), None)


def squares(review: Review) -> str:
    """One for each turn."""
    turns = range(1, review.own_turns + 1)
    costs = (sum(m.cost for m in review.mistakes if m.turn == turn) for turn in turns)
    return "".join(next(square for most, square in SQUARES if cost < most) for cost in costs)


def _start(rules: RuleSet, seed: str, player: int) -> GameState:
    return new_game(rules, TURNS, seed, [player], SAME)


def _step(game: GameState, move: Move) -> Step:
    player = game.players[0]
    keep = None if move.box else tuple(sorted(player.dice[at] for at in move.held))
    return Step(
        player.turns + 1, Position.facing(game.rules, player), Chosen(move.box or None, keep)
    )
