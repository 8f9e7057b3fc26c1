"""Ten questions for five minutes each. Every one has one aim, and a few ways to go for it."""

from typing import NamedTuple

from games.coach.chances import PAR, Aim
from games.common import N_
from games.engine.rules import RuleSet, rule_set


class Starter(NamedTuple):
    dice: str
    throws: int
    box: str
    keeps: tuple[str, ...]
    question: str
    lesson: str

    def fits(self, rules: str) -> bool:
        return self.box in rule_set(rules).boxes and self.throws < rule_set(rules).throws

    def aim(self, rules: RuleSet) -> Aim:
        return Aim(rules, self.box, PAR * bool(rules.face(self.box)))


STARTERS = {
    "two-ends": Starter(
        "23455", 2, "large_straight", ("55", "345", "2345"),
        N_("You want a large straight. What do you keep?"),
        N_("A 1 or a 6 will do. You miss both tries only 4 times in 9."),
    ),
    "gap": Starter(
        "12455", 2, "large_straight", ("", "245", "1245"),
        N_("This straight has a gap in the middle. What do you keep?"),
        N_("Only a 3 will do. Two tries give 11 in 36, not 12: both may be a 3."),
    ),
    "either-end": Starter(
        "13456", 1, "large_straight", ("345", "1345", "3456"),
        N_("One roll is left for a large straight. Does the 1 go, or the 6?"),
        N_("It makes no difference: either way only a 2 will do."),
    ),
    "triple": Starter(
        "23335", 1, "full_house", ("33", "333", "3335"),
        N_("One roll is left for a full house. Do you keep the 5 too?"),
        N_("Yes, narrowly. Two new dice match just as often, but two more 3s make no full house."),
    ),
    "two-pairs": Starter(
        "22556", 2, "full_house", ("55", "556", "2255"),
        N_("Two pairs, and you want a full house. What do you keep?"),
        N_("Two of the six faces will do, just as for a straight with two open ends."),
    ),
    "so-close": Starter(
        "26666", 2, "yahtzee", ("66", "666", "6666"),
        N_("Four sixes, and you want the fifth. What do you keep?"),
        N_("Even with four kept, you miss more than twice as often as you hit."),
    ),
    "hard-sixes": Starter(
        "11366", 2, "yahtzee", ("11", "66", "1166"),
        N_("You want five of a kind. Are ones easier to get than sixes?"),
        N_("No: a die has no favourites. But keep only one of the pairs."),
    ),
    "from-nothing": Starter(
        "12346", 2, "yahtzee", ("", "6", "46"),
        N_("No two alike, and you want five of a kind. Keep one die, or none?"),
        N_("It is the same. The first die that you roll can be any face."),
    ),
    "more-tries": Starter(
        "12366", 1, "small_straight", ("23", "123", "1236"),
        N_("One roll is left for a small straight. Do you keep a 6?"),
        N_("No. Each die that you roll is one more try at the 4."),
    ),
    "bonus": Starter(
        "12446", 2, "fours", ("4", "44", "446"),
        N_("You need three fours for the bonus. What do you keep?"),
        N_("Only the fours. A high die that you do not need is one try less."),
    ),
}  # fmt: skip
