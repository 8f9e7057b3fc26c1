import subprocess
import sys
from pathlib import Path

import pytest

from games.coach import advise
from games.engine.rules import CLASSIC, OFFICIAL
from tests.coach.playing import card_with_open


def test_every_legal_choice_comes_once_and_best_first():
    choices = advise("classic", {"ones": 2}, [5, 1, 4, 2, 3], 2)
    assert len({choice.box for choice in choices if choice.keep is None}) == 12
    assert len({choice.keep for choice in choices if choice.box is None}) == 31
    assert len(choices) == 12 + 31
    assert choices == sorted(choices, key=lambda choice: -choice.expected)
    assert choices[0].box == "large_straight"


def test_scoring_comes_first_among_equals():
    # Four different faces cannot become five alike in one roll: those keeps are worth 0 too.
    choices = advise("classic", card_with_open(CLASSIC, ["yahtzee"]), [1, 2, 3, 4, 6], 1)
    worthless = [choice for choice in choices if choice.expected == 0]
    assert len(worthless) > 1
    assert worthless[0].box == "yahtzee"


def test_a_forced_joker_leaves_one_box():
    assert [choice.box for choice in advise("official", {"yahtzee": 0}, [3] * 5, 0)] == ["threes"]


def test_before_the_first_roll_the_one_choice_is_to_keep_nothing():
    assert [(choice.box, choice.keep) for choice in advise("yatzy", {}, [], 3)] == [(None, ())]


def test_a_full_card_has_no_choices():
    assert advise("official", card_with_open(OFFICIAL, []), [1, 2, 3, 4, 5], 1) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("poker", {}, [], 3), "rules must be"),
        (([], {}, [], 3), "rules must be"),
        (("classic", None, [], 3), "card must"),
        (("classic", {"one_pair": 4}, [], 3), "no box"),
        (("classic", {"twos": 3}, [], 3), "cannot hold"),
        (("classic", {"yahtzee": 30}, [], 3), "cannot hold"),
        (("classic", {"chance": "9"}, [], 3), "cannot hold"),
        (("classic", {}, None, 3), "dice must"),
        (("classic", {}, [], 2), "five faces"),
        (("classic", {}, [1, 2, 3, 4], 2), "five faces"),
        (("classic", {}, [1, 2, 3, 4, 7], 2), "five faces"),
        (("classic", {}, [1, 2, 3, 4, 5], 3), "no dice yet"),
        (("classic", {}, [1, 2, 3, 4, 5], -1), "rolls_left"),
        (("classic", {}, [1, 2, 3, 4, 5], 1.0), "rolls_left"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        advise(*arguments)


def test_the_coach_needs_no_django():
    program = (
        "import sys; sys.modules['django'] = None\n"
        "from games.coach import advise, bots, odds, review, tables\n"
        "assert advise('official', {}, [6] * 5, 0)[0].box == 'yahtzee'"
    )
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2], check=True)
