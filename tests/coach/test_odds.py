from itertools import product

import pytest

from games.coach.odds import Tally, odds
from games.engine.moves import Move


def test_every_possible_roll_once_is_just_what_is_expected():
    found = odds(Move("roll", dice=dice) for dice in product(range(1, 7), repeat=5))
    assert set(found.faces.values()) == {Tally(6480, 6480)}
    assert {box: tally.observed for box, tally in found.patterns.items()} == {
        "three_of_a_kind": 1656,
        "four_of_a_kind": 156,
        "full_house": 300,
        "small_straight": 1200,
        "large_straight": 240,
        "yahtzee": 6,
    }
    assert all(t.expected == pytest.approx(t.observed) for t in found.patterns.values())


def test_held_dice_are_not_counted_again():
    found = odds(
        [
            Move("roll", dice=(6, 6, 6, 6, 1)),
            Move("roll", held=(0, 1, 2, 3), dice=(6, 6, 6, 6, 6)),
            Move("score", box="yahtzee", points=50),
        ]
    )
    assert (found.dice_thrown, found.full_rolls) == (6, 1)
    assert found.faces[6] == Tally(5, 1)
    assert found.patterns["yahtzee"].observed == 0


def test_no_rolls():
    found = odds([])
    assert {*found.faces.values(), *found.patterns.values()} == {Tally(0, 0)}
