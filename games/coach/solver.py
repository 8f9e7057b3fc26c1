"""Works out the points still to come, under best play, from the start of every possible turn.

A turn fills a box, so the solver goes backwards from the full card, one number of filled boxes at
a time. Arrays have a column for each state of a batch.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import and_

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
BATCH_STATES = 512


@dataclass(frozen=True)
class _Batch:
    earns_extra: int
    cards: list[int]
    """The `filled` bits of each."""
    card_of: Indexes
    """For each state, its place in `cards`."""
    filled: Indexes
    upper: Indexes


@dataclass(frozen=True)
class _Effects:
    """What writing an entry adds to each part of a state, with a row for each distinct effect."""

    earns_extra: Indexes
    filled: Indexes
    upper: Indexes
    effect_of: Indexes
    """For each entry. A lower box has the same effect whatever it pays."""
    points: Values
    """For each entry."""


def solve(rules: RuleSet, report: Callable[[float], None] = lambda done: None) -> Values:
    """The table that `states` describes. `report` hears what share of the work is done."""
    _keep_freed_memory()
    table = np.zeros(table_shape(rules), dtype=np.float32)
    effects = _effects_of(rules)
    batches = list(_batches(rules))
    for done, batch in enumerate(batches, start=1):
        values = _solve_batch(rules, table, effects, batch)
        # A bonus that is lost leaves the same game to play as one that is won.
        table[batch.earns_extra, batch.cards] = values[batch.upper == UPPER_TARGET, np.newaxis]
        table[batch.earns_extra, batch.filled, batch.upper] = values
        report(done / len(batches))
    return table


def _keep_freed_memory() -> None:
    """Once glibc has seen a large block freed, it keeps the memory of smaller ones for reuse.

    Until then it returns each batch's arrays to the system, and fetching them again is slow.
    """
    np.empty(16 * 2**20, dtype=np.uint8)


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


def _effects_of(rules: RuleSet) -> _Effects:
    entries = scoring_of(rules).entries
    additions = [state_of(rules, {box: points}) for box, points in entries]
    distinct = sorted(set(additions))
    earns_extra, filled, upper = np.array(distinct).T[:, :, np.newaxis]
    effect_of = np.array([distinct.index(addition) for addition in additions])
    points = np.array([[points] for _, points in entries], dtype=np.float32)
    return _Effects(earns_extra, filled, upper, effect_of, points)


def _solve_batch(rules: RuleSet, table: Values, effects: _Effects, batch: _Batch) -> Values:
    entry_for = scoring_of(rules).entry_for
    entry_values = _values_after(rules, table, effects, batch)[effects.effect_of] + effects.points
    filled_on_all = reduce(and_, batch.cards)
    open_on_some = [not bit & filled_on_all for bit in box_bits(rules).values()]
    roll_values = combine(np.maximum, entry_values, entry_for[open_on_some])

    if rules.joker or batch.earns_extra:
        ordinary = entry_values[entry_for[:, FIVE_ALIKE_ROWS]]
        roll_values[FIVE_ALIKE_ROWS] = (ordinary + _five_alike_changes(rules, batch)).max(axis=0)
    if rules.yahtzee_again and batch.earns_extra:
        return _value_with_picking_again(roll_values, rules.extra_bonus)
    return turn_value(roll_values)


def _values_after(rules: RuleSet, table: Values, effects: _Effects, batch: _Batch) -> Values:
    """`[effect, state]`: any bonus won and all later points, or -inf where the box is filled."""
    _, card_count, sum_count = table.shape
    card = (batch.earns_extra | effects.earns_extra) * card_count + (batch.filled | effects.filled)
    upper = np.minimum(batch.upper + effects.upper, UPPER_TARGET)
    wins_bonus = (upper == UPPER_TARGET) & (batch.upper < UPPER_TARGET)
    values = table.take(card * sum_count + upper) + wins_bonus * np.float32(rules.upper_bonus)
    return np.where(batch.filled & effects.filled, -np.inf, values)


def _five_alike_changes(rules: RuleSet, batch: _Batch) -> Values:
    """`[box, face, state]`: what jokers and extra points add, or -inf where a box is barred."""
    ordinary = [options for options, _ in five_alike_options(rules, {})]
    position = {box: number for number, box in enumerate(rules.boxes)}
    changes = np.zeros((len(position), len(ordinary), len(batch.cards)), dtype=np.float32)
    for place, filled in enumerate(batch.cards):
        if filled & box_bits(rules)["yahtzee"]:
            card = example_card(rules, batch.earns_extra, filled)
            changes[:, :, place] = -np.inf
            for face, (options, extra) in enumerate(five_alike_options(rules, card)):
                for box, points in options.items():
                    changes[position[box], face, place] = points + extra - ordinary[face][box]
    return changes.take(batch.card_of, axis=2)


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
