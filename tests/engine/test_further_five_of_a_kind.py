from dataclasses import replace

import pytest

from games.engine import options
from games.engine.moves import IllegalMove
from tests.engine.tables import SIXES, all_but, do, given, score, seated, turns


def after(rules, card, box, dice=SIXES):
    return score(given(seated(1, rules), 1, card=card), 1, dice, box).player(1)


@pytest.mark.parametrize(
    ("rules", "in_the_box", "extra"),
    [("classic", 50, 100), ("classic", 0, 0), ("official", 50, 100), ("official", 0, 0),
     ("yatzy", 50, 0)],
)  # fmt: skip
def test_extra_points_need_50_in_the_box(rules, in_the_box, extra):
    player = after(rules, {"yahtzee": in_the_box}, "sixes")
    assert (player.card["sixes"], player.extra_bonus) == (30, extra)


def test_neither_the_first_five_alike_nor_four_alike_earns_extra():
    assert after("classic", {}, "yahtzee").extra_bonus == 0
    assert after("classic", {"yahtzee": 50}, "sixes", (6, 6, 6, 6, 1)).extra_bonus == 0


def test_classic_has_no_jokers():
    player = after("classic", {"yahtzee": 50, "sixes": 18}, "full_house")
    assert (player.card["full_house"], player.extra_bonus) == (0, 100)


def test_classic_picks_the_row_again_which_fills_nothing_and_is_a_turn():
    game = score(given(seated(2), 1, card={"yahtzee": 50}), 1, SIXES, "yahtzee")
    assert game.player(1).card == {"yahtzee": 50}
    assert (game.total(game.player(1)), game.active) == (150, {2})


@pytest.mark.parametrize(("rules", "in_the_box"), [("classic", 0), ("official", 50), ("yatzy", 50)])
def test_otherwise_the_row_cannot_be_picked_again(rules, in_the_box):
    with pytest.raises(IllegalMove):
        after(rules, {"yahtzee": in_the_box}, "yahtzee")


@pytest.mark.parametrize("in_the_box", [0, 50])
def test_the_official_joker_goes_to_its_upper_box_else_a_lower_else_any(in_the_box):
    def offered(*open_boxes):
        return options("official", all_but(*open_boxes, yahtzee=in_the_box), SIXES)

    lower = {"full_house": 25, "small_straight": 30, "large_straight": 40, "chance": 30}
    assert offered("ones", "sixes", *lower) == {"sixes": 30}
    assert offered("ones", *lower) == lower
    assert offered("ones", "twos") == {"ones": 0, "twos": 0}
    with pytest.raises(IllegalMove):
        after("official", {"yahtzee": in_the_box}, "chance")


def one_column_full(pace):
    game = given(seated(2, pace=pace), 1, card=all_but(), turns=13)
    return replace(given(game, 2, card=all_but("ones", "twos", yahtzee=50), turns=13), round=13)


def test_a_full_column_has_one_move_until_every_column_is_full():
    game = one_column_full("turns")
    for _ in range(2):
        assert game.active == {1}
        with pytest.raises(IllegalMove):
            do(game, "roll", 1)
        game = turns(do(game, "end_turn", 1), 2)
    assert game.finished
    assert game.player(1).step == 2


def test_together_nobody_waits_for_a_full_column():
    game = one_column_full("together")
    assert game.active == turns(game, 2).active == {2}
    assert turns(game, 2, 2).finished
