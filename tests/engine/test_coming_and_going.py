import pytest

from games.engine.moves import IllegalMove
from tests.engine.tables import do, seated, turns


def test_a_latecomer_plays_the_missed_turns_and_nobody_waits():
    game = do(turns(seated(2), 1, 2, 1, 2), "enter", 3)
    assert game.active == {1, 3}
    assert turns(game, 1, 2).active == {1, 3}
    caught_up = turns(game, 3, 3)
    assert caught_up.active == {1}
    assert turns(caught_up, 1, 2).active == {3}


def test_leaving_passes_the_turn_and_coming_back_does_not_interrupt_one():
    game = do(turns(seated(2), 1, 2), "leave", 1)
    assert game.active == {2}
    back = do(do(game, "roll", 2), "enter", 1)
    assert back.active == {2}
    assert back.player(1).card == game.player(1).card != {}


def test_someone_who_left_has_no_place_and_takes_none_from_others():
    game = do(do(turns(seated(2), 1), "roll", 2), "leave", 1)
    game = do(do(game, "end_early"), "score", 2, box="yahtzee")
    assert game.total(game.player(1)) >= game.total(game.player(2))
    assert [game.place(player) for player in game.players] == [None, 1]


def test_nobody_enters_or_leaves_twice():
    with pytest.raises(IllegalMove):
        do(seated(2), "enter", 1)
    with pytest.raises(IllegalMove):
        do(do(seated(2), "leave", 1), "leave", 1)


def test_ending_early_lets_everyone_have_the_turn_that_someone_has_begun():
    game = do(do(seated(3), "roll", 1), "end_early")
    assert not turns(game, 1, 2).finished
    assert turns(game, 1, 2, 3).finished
    assert do(turns(seated(2), 1, 2), "end_early").finished


def test_someone_who_is_a_turn_ahead_cannot_come_back_into_an_ending_game():
    game = do(turns(seated(2), 1, 2, 1), "enter", 3)
    game = do(do(game, "leave", 1), "end_early")
    with pytest.raises(IllegalMove):
        do(game, "enter", 1)
