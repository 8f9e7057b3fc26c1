"""A rule set's scoring as arrays. Every number comes from asking the engine.

One thing is assumed: the rest of the card changes what a box pays only for five of a kind, and
only once the Yahtzee box is filled.
"""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from games.coach.keeps import ALL_ROLLS, FIVE_ALIKE, Indexes
from games.engine.rules import Card, RuleSet


@dataclass(frozen=True, eq=False)
class Scoring:
    entries: list[tuple[str, int]]
    """Each box with each number of points that it ordinarily pays."""
    entry_for: Indexes
    """`[box, roll]`: which of the entries that roll makes in that box."""


@cache
def scoring_of(rules: RuleSet) -> Scoring:
    options = [rules.options({}, roll) for roll in ALL_ROLLS]
    made = [[(box, points[box]) for points in options] for box in rules.boxes]
    entries = list(dict.fromkeys(entry for by_roll in made for entry in by_roll))
    number = {entry: position for position, entry in enumerate(entries)}
    return Scoring(entries, np.array([[number[entry] for entry in by_roll] for by_roll in made]))


def five_alike_options(rules: RuleSet, card: Card) -> list[tuple[dict[str, int], int]]:
    """For each face, the boxes that five of it may go in, and the extra points that it earns."""
    quick = _remembering_scores(rules)
    return [(quick.options(card, roll), quick.extra_for(card, roll)) for roll in FIVE_ALIKE]


@cache
def _remembering_scores(rules: RuleSet) -> RuleSet:
    """The same rules, for asking about the same six rolls on thousands of cards."""
    return replace(rules, boxes={box: cache(score) for box, score in rules.boxes.items()})
