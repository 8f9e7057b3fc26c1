"""Best play found the slow and obvious way, sharing nothing with the coach but the engine."""

from collections import Counter
from functools import cache
from itertools import combinations, product

FACES = range(1, 7)
UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")


@cache
def outcomes(keep):
    throws = list(product(FACES, repeat=5 - len(keep)))
    counts = Counter(tuple(sorted(keep + throw)) for throw in throws)
    return [(dice, count / len(throws)) for dice, count in counts.items()]


@cache
def keeps(dice):
    return {keep for size in range(5) for keep in combinations(dice, size)}


def choices(rules, card, dice, rolls_left):
    """`{box or keep: expected}`."""
    return turn(rules, card, to_come(rules, frozenset(card.items())))(dice, rolls_left)


@cache
def to_come(rules, entries):
    card = dict(entries)
    if rules.is_full(card):
        return 0.0
    guess = 0.0
    while True:
        value = turn(rules, card, guess)((), rules.throws)[()]
        if "yahtzee" not in card or not rules.yahtzee_again or abs(value - guess) < 1e-7:
            return value
        guess = value


def turn(rules, card, value_of_same_card):
    @cache
    def writing(box, points):
        if box in card:
            return value_of_same_card
        after = {**card, box: points}
        bonus = rules.upper_bonus_for(after) - rules.upper_bonus_for(card)
        # A lower box's points do not affect later turns. Forgetting them saves most of the work.
        if box not in (*UPPER, "yahtzee"):
            after[box] = 0
        return points + bonus + to_come(rules, frozenset(after.items()))

    @cache
    def rolling(keep, rolls_left):
        return sum(chance * best(dice, rolls_left - 1) for dice, chance in outcomes(keep))

    @cache
    def best(dice, rolls_left):
        return max(every_choice(dice, rolls_left).values())

    @cache
    def boxes(dice):
        extra = rules.extra_for(card, dice)
        return {box: extra + writing(box, n) for box, n in rules.options(card, dice).items()}

    def every_choice(dice, rolls_left):
        return boxes(dice) | {keep: rolling(keep, rolls_left) for keep in keeps(dice) if rolls_left}

    return every_choice
