"""Each of these is refused, and changes nothing."""

import pytest

from games.rooms.actions import ROOM_ACTIONS
from tests.support.device import play


@pytest.mark.parametrize("action", ["roll", "hold", "score", "end_turn"])
def test_moving_for_another(table, new, action):
    room = table(2)
    first, second = room.in_order()
    room.act(first, "roll")
    move = room.as_player(first, action, box="chance")
    assert room.refused(second, **move) == room.refused(new(), **move) == "forbidden"


def test_moving_with_a_seat_of_another_room(table):
    here, there = table(1), table(1)
    assert here.refused(there.host, **there.as_player(there.host, "roll")) == "forbidden"


def test_moving_for_a_bot(table):
    room = table(1, start=False, pace="together")
    bot = room.do("add_bot", level="easy")["players"][1]["id"]
    room.do("start")
    assert room.refused(room.host, action="roll", player=bot, step=0) == "forbidden"


def test_out_of_turn(table):
    room = table(2)
    second = room.in_order()[1]
    assert room.refused(second, **room.as_player(second, "roll")) == "illegal"


def test_before_the_start_and_after_the_end(table):
    room = table(1, start=False)
    assert room.refused(room.host, **room.as_player(room.host, "roll")) == "illegal"
    room.do("start")
    assert room.refused(room.host, action="start") == "illegal"
    play(room.code, room.devices)
    assert room.refused(room.host, **room.as_player(room.host, "roll")) == "illegal"


def test_what_a_turn_does_not_allow(table):
    room = table(1)

    def refused(action, **fields):
        return room.refused(room.host, **room.as_player(room.host, action, **fields))

    assert refused("score", box="chance") == refused("roll", held=[0]) == "illegal"
    room.act(room.host, "roll")
    assert refused("roll", held=[0, 1, 2, 3, 4]) == refused("end_turn") == "illegal"
    assert refused("score", box="two_pairs") == "illegal"
    room.act(room.host, "roll")
    room.act(room.host, "roll")
    assert refused("roll") == "illegal"
    room.act(room.host, "score", box="chance")
    room.act(room.host, "roll")
    assert refused("score", box="chance") == "illegal"


@pytest.mark.parametrize(
    "own",
    [
        {"dice": [6] * 5},
        {"faces": [6] * 5},
        {"dice": "real"},
        {"points": 50},
        {"device": "x"},
        {"seed": "0"},
    ],
)
def test_bringing_ones_own_dice_or_points(table, own):
    room = table(1)
    room.act(room.host, "roll")
    for move in (room.as_player(room.host, "roll"), room.as_player(room.host, "score", box="ones")):
        assert room.refused(room.host, **move, **own) == "malformed"


def test_a_move_sent_again_or_ahead_of_its_time(table):
    room = table(1)
    roll = room.as_player(room.host, "roll")
    assert room.refused(room.host, **roll | {"step": 1}) == "stale"
    room.host.move(room.code, **roll)
    assert room.refused(room.host, **roll) == "stale"


def test_a_hosts_move_sent_again(table):
    room = table(1, start=False)
    move = {"action": "add_bot", "level": "easy", "version": room.state()["version"]}
    room.host.move(room.code, **move)
    assert room.refused(room.host, **move) == "stale"


def test_others_rolls_do_not_make_a_hosts_move_stale(table):
    room = table(1)
    seen = room.state()["version"]
    room.act(room.host, "roll")
    assert room.do("pause", version=seen)["paused"]


def test_changing_the_rules_in_mid_game(table):
    room = table(1)
    assert room.refused(room.host, action="set_options", rules="yatzy") == "illegal"
    assert room.refused(room.host, action="add_bot", level="easy") == "illegal"


@pytest.mark.parametrize("action", sorted(ROOM_ACTIONS.keys() - {"claim", "add_seat", "dismiss"}))
def test_a_guest_or_watcher_acting_as_host(table, new, action):
    room = table(2)
    move = {"action": action, "player": room.me(room.host)["id"], "level": "easy"}
    move["claim"] = room.ask_for(room.host)[1]
    assert room.refused(room.devices[1], **move) == room.refused(new(), **move) == "forbidden"


@pytest.mark.parametrize("action", ["admit", "make_host", "stand_in"])
def test_a_guest_using_a_hosts_move_on_their_own_seat(table, action):
    room = table(2)
    guest = room.devices[1]
    assert room.refused(guest, action=action, player=room.me(guest)["id"]) == "forbidden"


def test_a_watcher_adding_seats_or_reacting(table, new):
    room = table(1)
    react = {"action": "react", "player": room.me(room.host)["id"], "sign": "clap"}
    assert room.refused(new(), action="add_seat") == room.refused(new(), **react) == "forbidden"


def test_a_post_with_no_token_or_from_another_site(table):
    room = table(1)
    before, roll = room.state(), room.as_player(room.host, "roll")
    token = {"X-CSRFToken": room.host.http.cookies["csrftoken"]}
    for headers in ({}, token | {"Origin": "http://other.test"}):
        for path in ("/rooms/", f"/r/{room.code}/join/", f"/r/{room.code}/moves/"):
            assert room.host.http.post(path, json=roll, headers=headers).status_code == 403
    assert room.state() == before
