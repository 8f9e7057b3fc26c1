"""What the game's ids are called on the screen."""

from games.common.language import N_, NN_, translate
from games.common.refusals import Message
from games.engine.rules import (
    CLASSIC,
    FIRST_GAME,
    OFFICIAL,
    QUICK,
    TOP_TO_BOTTOM,
    YATZY,
    RuleSet,
    rule_set,
)
from games.engine.settings import PAID_BOXES, Value

BOXES = {
    "ones": N_("Ones"),
    "twos": N_("Twos"),
    "threes": N_("Threes"),
    "fours": N_("Fours"),
    "fives": N_("Fives"),
    "sixes": N_("Sixes"),
    "one_pair": N_("One pair"),
    "two_pairs": N_("Two pairs"),
    "three_of_a_kind": N_("Three of a kind"),
    "four_of_a_kind": N_("Four of a kind"),
    "full_house": N_("Full house"),
    "small_straight": N_("Small straight"),
    "large_straight": N_("Large straight"),
    "yahtzee": N_("Yahtzee"),
    "chance": N_("Chance"),
}
RULES = {
    CLASSIC.id: N_("Classic"),
    OFFICIAL.id: N_("Official"),
    YATZY.id: N_("Yatzy"),
    QUICK.id: N_("Quick"),
    FIRST_GAME.id: N_("For beginners"),
    TOP_TO_BOTTOM.id: N_("Top to bottom"),
}
"""The named games. `rules_name` names any rule set."""
_ABOUT_RULES = {
    CLASSIC.id: N_("The whole card, as played at school."),
    OFFICIAL.id: N_("The whole card, with jokers."),
    YATZY.id: N_("The Nordic card, with pairs."),
    QUICK.id: N_("Without Ones to Sixes."),
    FIRST_GAME.id: N_("Only Ones to Sixes: the easiest."),
    TOP_TO_BOTTOM.id: N_("The boxes are filled in order."),
}
_LENGTH = NN_("%(num)s turn, about %(minutes)s min.", "%(num)s turns, about %(minutes)s min.")
# Each change as a part of a name, and as a sentence. A key's own serves its other values.
_CHANGES: dict[str, tuple[Message, Message]] = {
    "card=upper": (N_("only Ones to Sixes"), N_("The card has only Ones to Sixes.")),
    "card=lower": (N_("no Ones to Sixes"), N_("The card has no Ones to Sixes, and no bonus.")),
    "order": (N_("in order"), N_("The boxes are filled in order, from the top down.")),
    "throws": (
        NN_("%(num)s roll", "%(num)s rolls"),
        NN_("A turn has %(num)s roll.", "A turn has %(num)s rolls."),
    ),
    "bonus=0": (N_("no bonus"), N_("There is no bonus.")),
    "bonus": (N_("bonus %(value)s"), N_("The bonus is %(value)s.")),
    "target": (
        N_("bonus from %(value)s"),
        N_("For the bonus, Ones to Sixes must add up to %(value)s."),
    ),
    "extra=0": (N_("no extra Yahtzees"), N_("Another Yahtzee earns nothing extra.")),
    "extra": (N_("extra Yahtzee %(value)s"), N_("Another Yahtzee earns %(value)s extra.")),
    "joker=none": (N_("no jokers"), N_("There are no jokers.")),
    "joker=free": (N_("free jokers"), N_("A joker may go in any empty box.")),
    "box=sum": (N_("“%(box)s” as the sum"), N_("“%(box)s” pays the sum of the dice.")),
    "box": (N_("%(box)s %(value)s"), N_("“%(box)s” pays %(value)s.")),
}
PACES = {"turns": N_("One at a time"), "together": N_("All at once")}
DICE = {"own": N_("Everybody’s own"), "same": N_("The same for all"), "real": N_("Real dice")}
# Dice that fit each lower box, for its picture. 0 is any die.
NEEDS = {
    "one_pair": (5, 5), "two_pairs": (5, 5, 2, 2), "three_of_a_kind": (3, 3, 3),
    "four_of_a_kind": (4, 4, 4, 4), "full_house": (5, 5, 5, 2, 2), "small_straight": (1, 2, 3, 4),
    "large_straight": (2, 3, 4, 5, 6), "yahtzee": (6, 6, 6, 6, 6), "chance": (0, 0, 0, 0, 0),
}  # fmt: skip
CHALLENGES = {
    "friends": N_("A whole card each"),
    "daily": N_("Today’s dice"),
    "homework": N_("Homework"),
}
LEVELS = {"easy": N_("Easy bot"), "medium": N_("Medium bot"), "expert": N_("Expert bot")}
SIGNS = {"clap": ("👏", N_("Well done")), "wow": ("😮", N_("Wow")), "nudge": ("👋", N_("Nudge"))}
# A claim's sign is its place in this list.
PICTURES = (
    ("🦊", N_("Fox")), ("🦉", N_("Owl")), ("🐻", N_("Bear")), ("🦔", N_("Hedgehog")),
    ("🚀", N_("Rocket")), ("🍎", N_("Apple")), ("⚽", N_("Ball")), ("🌈", N_("Rainbow")),
    ("🐟", N_("Fish")), ("🎸", N_("Guitar")), ("🍕", N_("Pizza")), ("🚲", N_("Bicycle")),
)  # fmt: skip


def box_label(rules: RuleSet | str, box: str) -> str:
    return RULES["yatzy"] if box == "yahtzee" and _value(rules).is_nordic else BOXES[box]


def unnamed(bot: str, number: int, language: str) -> str:
    """What the seat of that number is called until it has a name."""
    return translate(language, LEVELS.get(bot, N_("Player %(number)s")), number=number)


def needs(rules: RuleSet | str, box: str) -> tuple[int, ...]:
    return (1, 2, 3, 4, 5) if box == "small_straight" and _value(rules).is_nordic else NEEDS[box]


def rules_name(rules: RuleSet | str, language: str) -> str:
    """No two rule sets have the same.

    >>> rules_name("classic,card=upper", "en"), rules_name("official,throws=4,bonus=50", "en")
    ('For beginners', 'Official: 4 rolls, bonus 50')
    """
    rules = _value(rules)
    if rules.id in RULES:
        return translate(language, RULES[rules.id])
    parts = (_change(rules, key, value, language)[0] for key, value in rules.changes)
    return f"{rules_name(rules.base, language)}: {', '.join(parts)}"


def rules_line(rules: RuleSet | str, language: str) -> str:
    """What a named game is, and for any rule set how long it takes.

    >>> rules_line(QUICK, "en")
    'Without Ones to Sixes. 7 turns, about 5 min.'
    """
    rules = _value(rules)
    about = [translate(language, _ABOUT_RULES[rules.id])] if rules.id in RULES else []
    length = {"num": len(rules.boxes), "minutes": rules.minutes}
    return " ".join([*about, translate(language, _LENGTH, **length)])


def differences(rules: RuleSet | str, language: str) -> list[str]:
    """A short sentence for each thing that differs from the base.

    >>> differences("yatzy,throws=2,yahtzee=100", "en")
    ['A turn has 2 rolls.', '“Yatzy” pays 100.']
    """
    rules = _value(rules)
    return [_change(rules, key, value, language)[1] for key, value in rules.changes]


def _change(rules: RuleSet, key: str, value: Value, language: str) -> list[str]:
    is_box = key in PAID_BOXES
    kind, box = ("box", translate(language, box_label(rules, key))) if is_box else (key, "")
    wordings = _CHANGES.get(f"{kind}={value}") or _CHANGES[kind]
    return [translate(language, wording, value=value, num=value, box=box) for wording in wordings]


def _value(rules: RuleSet | str) -> RuleSet:
    return rule_set(rules) if isinstance(rules, str) else rules
