import subprocess
import sys
from itertools import combinations, product

import pytest

from games.engine import options
from tests.engine import oracle

ROLLS = list(product(range(1, 7), repeat=5))
each_rule_set = pytest.mark.parametrize("rules", ["classic", "official", "yatzy"])


@each_rule_set
@pytest.mark.parametrize("card", [{}, {"yahtzee": 0, "twos": 4}, {"yahtzee": 50, "fives": 15}])
def test_all_7776_rolls(rules, card):
    assert len(ROLLS) == 7776
    for dice in ROLLS:
        assert options(rules, card, list(dice)) == oracle.allowed(rules, card, dice), dice


@pytest.mark.parametrize("rules", ["classic", "official"])
@pytest.mark.parametrize("in_the_box", [0, 50])
def test_five_alike_on_every_set_of_filled_boxes(rules, in_the_box):
    others = [box for box in oracle.boxes(rules) if box != "yahtzee"]
    for count in range(len(others) + 1):
        for number, filled in enumerate(combinations(others, count)):
            card, dice = dict.fromkeys(filled, 0) | {"yahtzee": in_the_box}, [number % 6 + 1] * 5
            assert options(rules, card, dice) == oracle.allowed(rules, card, dice), (card, dice)


def test_how_many_rolls_fit_each_box_is_what_counting_gives():
    def fitting(rules, box):
        return sum(options(rules, {}, dice)[box] > 0 for dice in ROLLS)

    assert fitting("classic", "full_house") == 300
    assert fitting("classic", "small_straight") == 1200
    assert fitting("classic", "large_straight") == 240
    assert fitting("yatzy", "two_pairs") == 1800 + 300


@each_rule_set
def test_there_are_no_options_before_the_first_roll(rules):
    assert options(rules, {}, []) == {}


@pytest.mark.parametrize(
    ("rules", "card", "dice", "named"),
    [
        ("poker", {}, [1, 2, 3, 4, 5], "rules"),
        ("classic", {}, [1, 2, 3, 4], "dice"),
        ("classic", {}, [1, 2, 3, 4, 7], "dice"),
        ("classic", {}, "12345", "dice"),
        ("classic", {"one_pair": 4}, [1, 2, 3, 4, 5], "one_pair"),
    ],
)
def test_bad_arguments_are_named(rules, card, dice, named):
    with pytest.raises(ValueError, match=named):
        options(rules, card, dice)


def test_options_needs_neither_django_nor_numpy():
    script = (
        "import sys; from games.engine import options;"
        "print(options('classic', {}, [3, 3, 5, 3, 1])['threes'],"
        " 'django' in sys.modules, 'numpy' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["9", "False", "False"]


@pytest.mark.parametrize(
    "arguments",
    [
        ("classic", None, [1] * 5),
        (["classic"], {}, [1] * 5),
        ("classic", {}, 5),
        ("classic", {}, [[]] * 5),
    ],
)
def test_arguments_of_the_wrong_type_are_value_errors(arguments):
    with pytest.raises(ValueError, match="must"):
        options(*arguments)
