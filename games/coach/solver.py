"""Works out the points still to come, under best play, from the start of every possible turn.

A turn fills a box, so the solver goes backwards from the full card, one number of filled boxes at
a time. Arrays have a column for each state of a batch.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from games.coach.keeps import FIVE_ALIKE_ROWS, Indexes, Values, combine, turn_value
from games.coach.scoring import five_alike_options, scoring_of
from games.coach.states import (
    UPPER_BITS,
    box_bits,
    example_card,
    state_of,
    sums_in_play,
    table_shape,
)
from games.engine.rules import UPPER_TARGET, RuleSet

# Enough states to hide the cost of calling numpy, and few enough to stay in the CPU's cache.
BATCH_STATES = 256


@dataclass(frozen=True)
class _Batch:
    earns_extra: int
    cards: list[int]
    """The `filled` bits of each."""
    card_of: Indexes
    """For each state, its place in `cards`."""
    filled: Indexes
    upper: Indexes


def solve(rules: RuleSet, report: Callable[[float], None] = lambda done: None) -> Values:
    """The table that `states` describes. `report` hears what share of the work is done."""
    table = np.zeros(table_shape(rules), dtype=np.float32)
    effects = _entry_effects(rules)
    batches = list(_batches(rules))
    for done, batch in enumerate(batches, start=1):
        values = _solve_batch(rules, table, effects, batch)
        # A bonus that is lost leaves the same game to play as one that is won.
        table[batch.earns_extra, batch.cards] = values[batch.upper == UPPER_TARGET, np.newaxis]
        table[batch.earns_extra, batch.filled, batch.upper] = values
        report(done / len(batches))
    return table


def _batches(rules: RuleSet) -> Iterator[_Batch]:
    """Every state that can occur, each after all those that it can lead to."""
    extra_kinds, card_count, _ = table_shape(rules)
    yahtzee = box_bits(rules)["yahtzee"]
    for boxes_filled in reversed(range(len(rules.boxes))):
        layer = [filled for filled in range(card_count) if filled.bit_count() == boxes_filled]
        yield from _split(0, layer)
        if extra_kinds > 1:
            yield from _split(1, [filled for filled in layer if filled & yahtzee])


def _split(earns_extra: int, layer: list[int]) -> Iterator[_Batch]:
    cards: list[int] = []
    card_of: list[int] = []
    upper: list[int] = []
    for filled in layer:
        sums = [*sums_in_play(filled & UPPER_BITS), UPPER_TARGET]
        card_of += [len(cards)] * len(sums)
        upper += sums
        cards.append(filled)
        if len(upper) >= BATCH_STATES or filled == layer[-1]:
            places = np.array(card_of)
            yield _Batch(earns_extra, cards, places, np.array(cards)[places], np.array(upper))
            cards, card_of, upper = [], [], []


def _entry_effects(rules: RuleSet) -> Indexes:
    """Four columns with a row for each entry: its points, and what it adds to a state's parts."""
    entries = scoring_of(rules).entries
    effects = [(points, *state_of(rules, {box: points})) for box, points in entries]
    return np.array(effects).T[:, :, np.newaxis]


def _solve_batch(rules: RuleSet, table: Values, effects: Indexes, batch: _Batch) -> Values:
    entry_for = scoring_of(rules).entry_for
    entry_values = _entry_values(rules, table, effects, batch)
    roll_values = combine(np.maximum, entry_values, entry_for)

    if rules.joker or batch.earns_extra:
        changes = _five_alike_changes(rules, batch)
        ordinary = entry_values[entry_for[:, FIVE_ALIKE_ROWS]]
        roll_values[FIVE_ALIKE_ROWS] = (ordinary + changes).max(axis=0)
    if rules.yahtzee_again and batch.earns_extra:
        return _value_with_picking_again(roll_values, rules.extra_bonus)
    return turn_value(roll_values)


def _entry_values(rules: RuleSet, table: Values, effects: Indexes, batch: _Batch) -> Values:
    """`[entry, state]`: the points for writing that entry, and all that come after it."""
    points, earns_extra, bit, upper_points = effects
    upper = np.minimum(batch.upper + upper_points, UPPER_TARGET)
    _, card_count, sum_count = table.shape
    card = (batch.earns_extra | earns_extra) * card_count + (batch.filled | bit)

    values: Values = table.take(card * sum_count + upper) + points.astype(np.float32)
    wins_bonus = (upper == UPPER_TARGET) & (batch.upper < UPPER_TARGET)
    values += wins_bonus * np.float32(rules.upper_bonus)
    values[batch.filled & bit != 0] = -np.inf
    return values


def _five_alike_changes(rules: RuleSet, batch: _Batch) -> Values:
    """`[box, face, state]`: what jokers and extra points add, or -inf where a box is barred."""
    ordinary = [options for options, _ in five_alike_options(rules, {})]
    changes = np.zeros((len(batch.cards), len(ordinary), len(rules.boxes)), dtype=np.float32)
    for place, filled in enumerate(batch.cards):
        card = example_card(rules, batch.earns_extra, filled)
        if "yahtzee" in card:
            changes[place] = [
                [options.get(box, -np.inf) + extra - points for box, points in usual.items()]
                for usual, (options, extra) in zip(
                    ordinary, five_alike_options(rules, card), strict=True
                )
            ]
    return changes[batch.card_of].T


def _value_with_picking_again(roll_values: Values, extra_points: int) -> Values:
    """Picking the Yahtzee row again leads back to the same state, so its value depends on itself.

    Each pass allows one more such pick. The values can only rise, and what they lack shrinks by
    the chance of five alike, under 1 in 21, so in a few passes they stop changing in any bit.
    """
    filling_a_box = roll_values[FIVE_ALIKE_ROWS]
    values = turn_value(roll_values)
    while True:
        roll_values[FIVE_ALIKE_ROWS] = np.maximum(filling_a_box, extra_points + values)
        previous, values = values, turn_value(roll_values)
        if not (values > previous).any():
            return values
