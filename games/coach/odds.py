"""The dice that were thrown, beside what probability predicts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product

from games.coach.keeps import DICE, Faces
from games.engine.boxes import FACES, UPPER
from games.engine.moves import Move
from games.engine.rules import CLASSIC

PATTERNS = tuple(box for box in CLASSIC.boxes if box not in (*UPPER, "chance"))
"""Dice show a pattern when they would score in that box of `classic`, so they may show several."""


@dataclass(frozen=True, slots=True)
class Tally:
    observed: int
    expected: float


@dataclass(frozen=True, slots=True)
class Odds:
    dice_thrown: int
    faces: dict[int, Tally]
    """Among the dice thrown. A held die is not thrown again."""
    full_rolls: int
    """Rolls with nothing held."""
    patterns: dict[str, Tally]
    """Among the full rolls, by box id."""


def odds(moves: Iterable[Move]) -> Odds:
    """Count the rolls among these moves, which may be from any players and games."""
    rolls = [move for move in moves if move.action == "roll"]
    faces = Counter(
        face for roll in rolls for i, face in enumerate(roll.dice) if i not in roll.held
    )
    full_rolls = [roll.dice for roll in rolls if not roll.held]
    patterns = _count_patterns(full_rolls)
    return Odds(
        dice_thrown=faces.total(),
        faces={face: Tally(faces[face], faces.total() / len(FACES)) for face in FACES},
        full_rolls=len(full_rolls),
        patterns={
            box: Tally(patterns[box], len(full_rolls) * chance)
            for box, chance in _chances().items()
        },
    )


def _count_patterns(rolls: Iterable[Faces]) -> Counter[str]:
    alike = Counter(tuple(sorted(dice)) for dice in rolls).items()
    return Counter(
        {box: sum(n for dice, n in alike if CLASSIC.boxes[box](dice)) for box in PATTERNS}
    )


@cache
def _chances() -> dict[str, float]:
    every_roll = list(product(FACES, repeat=DICE))
    counts = _count_patterns(every_roll)
    return {box: counts[box] / len(every_roll) for box in PATTERNS}
