"""The three rule sets. Each variant states only how it differs from `classic`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType

from games.engine import boxes
from games.engine.boxes import FACES, UPPER, Dice, Scorer, five_alike, is_full_house

Card = Mapping[str, int]

UPPER_TARGET = 63
YAHTZEE_POINTS = 50


@dataclass(frozen=True, eq=False)
class RuleSet:
    id: str
    boxes: Mapping[str, Scorer]
    """In the order of the card."""
    upper_bonus: int
    extra_bonus: int
    """For each further five of a kind, once the Yahtzee box holds 50."""
    yahtzee_again: bool
    """Whether such a roll may pick the Yahtzee row again, which fills nothing."""
    joker: Mapping[str, int] = field(default_factory=dict)
    """What a joker pays where it does not fit. Empty when there are no jokers."""

    def options(self, card: Card, dice: Dice) -> dict[str, int]:
        if not dice:
            return {}
        open_boxes = {box: score(dice) for box, score in self.boxes.items() if box not in card}
        if self.joker and five_alike(dice) and "yahtzee" in card:
            return self._joker_options(open_boxes, dice[0])
        if self.yahtzee_again and open_boxes and self.extra_for(card, dice):
            return {**open_boxes, "yahtzee": 0}
        return open_boxes

    def _joker_options(self, open_boxes: dict[str, int], face: int) -> dict[str, int]:
        matching = UPPER[face - 1]
        if matching in open_boxes:
            return {matching: open_boxes[matching]}
        lower = {
            box: self.joker.get(box, points)
            for box, points in open_boxes.items()
            if box not in UPPER
        }
        return lower or open_boxes

    def extra_for(self, card: Card, dice: Dice) -> int:
        """What ending a turn on these dice earns beside the box's own points."""
        earned = five_alike(dice) and card.get("yahtzee") == YAHTZEE_POINTS
        return self.extra_bonus if earned else 0

    def upper_bonus_for(self, card: Card) -> int:
        return self.upper_bonus if upper_sum(card) >= UPPER_TARGET else 0

    def is_full(self, card: Card) -> bool:
        return len(card) == len(self.boxes)


def upper_sum(card: Card) -> int:
    return sum([card.get(box, 0) for box in UPPER])


def _yahtzee(dice: Dice) -> int:
    return YAHTZEE_POINTS if five_alike(dice) else 0


_UPPER_BOXES = {box: boxes.sum_of_face(face) for box, face in zip(UPPER, FACES, strict=True)}

CLASSIC = RuleSet(
    id="classic",
    boxes={
        **_UPPER_BOXES,
        "three_of_a_kind": boxes.sum_of_all(given_alike=3),
        "four_of_a_kind": boxes.sum_of_all(given_alike=4),
        "full_house": lambda dice: 25 if is_full_house(dice) else 0,
        "small_straight": boxes.straight(30, {1, 2, 3, 4}, {2, 3, 4, 5}, {3, 4, 5, 6}),
        "large_straight": boxes.straight(40, {1, 2, 3, 4, 5}, {2, 3, 4, 5, 6}),
        "yahtzee": _yahtzee,
        "chance": sum,
    },
    upper_bonus=35,
    extra_bonus=100,
    yahtzee_again=True,
)

OFFICIAL = replace(
    CLASSIC,
    id="official",
    yahtzee_again=False,
    joker={"full_house": 25, "small_straight": 30, "large_straight": 40},
)

YATZY = replace(
    CLASSIC,
    id="yatzy",
    boxes={
        **_UPPER_BOXES,
        "one_pair": boxes.sum_of_alike(2),
        "two_pairs": boxes.two_pairs,
        "three_of_a_kind": boxes.sum_of_alike(3),
        "four_of_a_kind": boxes.sum_of_alike(4),
        "full_house": lambda dice: sum(dice) if is_full_house(dice) else 0,
        "small_straight": boxes.straight(15, {1, 2, 3, 4, 5}),
        "large_straight": boxes.straight(20, {2, 3, 4, 5, 6}),
        "yahtzee": _yahtzee,
        "chance": sum,
    },
    upper_bonus=50,
    extra_bonus=0,
    yahtzee_again=False,
)

RULE_SETS = {rules.id: rules for rules in (CLASSIC, OFFICIAL, YATZY)}
ALL_BOXES = tuple(YATZY.boxes)


def rule_set(rules: object, card: object = MappingProxyType({})) -> RuleSet:
    """For the public functions, which raise ValueError for arguments that make no sense."""
    if not isinstance(rules, str) or rules not in RULE_SETS:
        raise ValueError(f"rules must be one of {', '.join(RULE_SETS)}, not {rules!r}")
    if not isinstance(card, Mapping):
        raise ValueError(f"card must map filled boxes to their points, not {card!r}")
    for box in card.keys() - RULE_SETS[rules].boxes.keys():
        raise ValueError(f"{rules} has no box {box!r}")
    return RULE_SETS[rules]
