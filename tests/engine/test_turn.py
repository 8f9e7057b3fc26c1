import pytest

from games.engine.moves import IllegalMove
from tests.engine.tables import all_but, do, given, score, seated, turns


def test_a_turn_has_three_rolls_and_then_a_box_must_be_picked():
    game = seated(2)
    for left in (2, 1, 0):
        game = do(game, "roll", 1)
        assert (len(game.player(1).dice), game.player(1).rolls_left) == (5, left)
    for action in ("roll", "hold", "end_turn"):
        with pytest.raises(IllegalMove):
            do(game, action, 1)
    assert do(game, "score", 1, box="chance").player(1).card == {"chance": sum(game.player(1).dice)}


@pytest.mark.parametrize(
    ("action", "fields"),
    [("roll", {"held": (0,)}), ("hold", {}), ("score", {"box": "chance"}), ("end_turn", {})],
)
def test_a_turn_begins_by_rolling_all_five(action, fields):
    with pytest.raises(IllegalMove):
        do(seated(1), action, 1, **fields)


def test_locked_dice_stay_and_can_be_unlocked(monkeypatch):
    monkeypatch.setattr("games.engine.dice.die", lambda *draw: 6)
    game = do(given(seated(1), 1, dice=(1, 2, 3, 4, 5), rolls_left=2), "roll", 1, held=(0, 3))
    assert game.player(1).dice == (1, 6, 6, 4, 6)
    assert do(game, "roll", 1, held=(3,)).player(1).dice == (6, 6, 6, 4, 6)


def test_locking_uses_up_no_step_or_roll():
    rolled = do(seated(1), "roll", 1)
    locked = do(rolled, "hold", 1, held=(0, 1, 2, 3, 4))
    assert locked == given(rolled, 1, held=(0, 1, 2, 3, 4))


def test_a_roll_cannot_hold_all_five():
    with pytest.raises(IllegalMove):
        do(do(seated(1), "roll", 1), "roll", 1, held=(0, 1, 2, 3, 4))


def test_a_box_that_does_not_fit_scores_0_and_never_changes():
    game = score(seated(1), 1, (1, 1, 2, 3, 5), "full_house")
    assert game.player(1).card == {"full_house": 0}
    with pytest.raises(IllegalMove, match="already filled"):
        score(game, 1, (1, 1, 2, 2, 2), "full_house")


def test_the_turn_passes_by_itself_and_goes_round():
    game = seated(3)
    for player in (1, 2, 3, 1):
        assert game.active == {player}
        game = turns(game, player)
        done = game.player(player)
        assert (done.dice, done.held, done.rolls_left) == ((), (), 3)


def test_together_the_next_turn_begins_when_all_have_scored():
    game = seated(3, pace="together")
    assert game.active == {1, 2, 3}
    assert turns(game, 3, 1).active == {2}
    assert turns(game, 3, 1, 2).active == {1, 2, 3}


@pytest.mark.parametrize(("rules", "bonus"), [("classic", 35), ("official", 35), ("yatzy", 50)])
def test_the_upper_bonus_counts_from_the_moment_it_is_reached(rules, bonus):
    game = given(seated(1, rules), 1, card={"sixes": 24, "fives": 20, "fours": 16})
    short, reached = (score(game, 1, (1, 1, third, 5, 5), "ones") for third in (2, 1))
    assert short.total(short.player(1)) == 62
    assert reached.total(reached.player(1)) == 63 + bonus


def test_equal_totals_share_a_place_once_the_game_is_over():
    game = seated(4)
    for player, points in enumerate((20, 30, 30), start=1):
        game = given(game, player, card=all_but(chance=points), turns=13)
    game = given(game, 4, card=all_but("chance"))
    assert [game.place(player) for player in game.players] == [None] * 4
    game = given(game, 4, card=all_but(chance=5))
    assert [game.place(player) for player in game.players] == [3, 1, 1, 4]
