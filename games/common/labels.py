"""What the game's ids are called on the screen."""

from games.common.language import N_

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
RULES = {"classic": N_("Classic"), "official": N_("Official"), "yatzy": N_("Yatzy")}
PACES = {"turns": N_("Taking turns"), "together": N_("All at once")}
DICE = {"own": N_("Everybody’s own"), "same": N_("The same for all"), "real": N_("Real dice")}
# As the subject of "… comes 5 times in 9".
AIMS = {
    "one_pair": N_("a pair"),
    "two_pairs": N_("a hand of two pairs"),
    "three_of_a_kind": N_("three of a kind"),
    "four_of_a_kind": N_("four of a kind"),
    "full_house": N_("a full house"),
    "small_straight": N_("a small straight"),
    "large_straight": N_("a large straight"),
    "yahtzee": N_("five of a kind"),
}
LEVELS = {"easy": N_("Easy bot"), "medium": N_("Medium bot"), "expert": N_("Expert bot")}
SIGNS = {"clap": ("👏", N_("Well done")), "wow": ("😮", N_("Wow")), "nudge": ("👋", N_("Nudge"))}
# A claim's sign is its place in this list.
PICTURES = (
    ("🦊", N_("Fox")), ("🦉", N_("Owl")), ("🐻", N_("Bear")), ("🦔", N_("Hedgehog")),
    ("🚀", N_("Rocket")), ("🍎", N_("Apple")), ("⚽", N_("Ball")), ("🌈", N_("Rainbow")),
    ("🐟", N_("Fish")), ("🎸", N_("Guitar")), ("🍕", N_("Pizza")), ("🚲", N_("Bicycle")),
)  # fmt: skip


def box_label(rules: str, box: str) -> str:
    return RULES["yatzy"] if (rules, box) == ("yatzy", "yahtzee") else BOXES[box]
