"""The computer's players. All plan a turn exactly, and differ in what they think a box is worth.

A bot is given its own player and nothing else, so it cannot know the dice to come.
"""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from games.coach.advice import best_turn
from games.coach.keeps import Faces, turn_value
from games.coach.scoring import scoring_of
from games.coach.turn import Turn
from games.engine.game import Player
from games.engine.moves import Move
from games.engine.rules import Card, RuleSet

LEVELS = ("easy", "medium", "expert")


def needs_table(level: str) -> bool:
    """Whether `next_move` would wait unless `tables.is_ready`."""
    _check_level(level)
    return level == "expert"


def next_move(level: str, rules: RuleSet, player: Player) -> Move:
    """The move for an active player, at any point of a turn."""
    _check_level(level)
    if rules.is_full(player.card):
        return Move("end_turn", player.id)
    if not player.dice:
        return Move("roll", player.id)
    best = _TURNS[level](rules, player.card).choices(player.dice, player.rolls_left)[0]
    if best.box is not None:
        return Move("score", player.id, box=best.box)
    return Move("roll", player.id, held=_positions(best.keep or (), player.dice))


def _greedy_turn(rules: RuleSet, card: Card) -> Turn:
    """Most points now, with no thought for later turns."""
    return Turn(rules, card, lambda box, points: points)


def _thrifty_turn(rules: RuleSet, card: Card) -> Turn:
    """Most points above what the box would make if it were left for another turn."""
    par = _par(rules)
    return Turn(rules, card, lambda box, points: 0 if box in card else points - par[box])


_TURNS: dict[str, Callable[[RuleSet, Card], Turn]] = {
    "easy": _greedy_turn,
    "medium": _thrifty_turn,
    "expert": best_turn,
}


@cache
def _par(rules: RuleSet) -> dict[str, float]:
    """What each box makes on average from a turn that aims at nothing else."""
    scoring = scoring_of(rules)
    entry_points = np.array([points for _, points in scoring.entries], dtype=np.float64)
    averages = turn_value(entry_points[scoring.entry_for.T])
    return dict(zip(rules.boxes, averages.tolist(), strict=True))


def _positions(keep: Faces, dice: Sequence[int]) -> tuple[int, ...]:
    """Where the faces to keep lie, taking the leftmost of equal dice."""
    return tuple(i for i, face in enumerate(dice) if dice[:i].count(face) < keep.count(face))


def _check_level(level: str) -> None:
    if level not in LEVELS:
        raise ValueError(f"level must be one of {', '.join(LEVELS)}, not {level!r}")
