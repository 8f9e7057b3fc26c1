"""A move that is carried to another process gives the room that the database holds."""

import json

import pytest

from games.state import loading, packing, store
from tests.support.device import own_move


def as_it_arrives(snapshot):
    return json.loads(json.dumps(packing.pack(snapshot)))


def what_moves_change(snapshot):
    return snapshot.version, snapshot.game, snapshot.due, list(snapshot.entries), snapshot.verdicts


def written_or_erased(state):
    [me] = (player for player in state["players"] if player["id"] in state["you"])
    what = {"action": "erase"} if me["card"] else {"action": "write", "points": 17}
    return {"player": me["id"], "step": me["step"], "box": "chance", **what}


@pytest.mark.parametrize("dice", ["own", "same", "real"])
def test_even_after_moves_that_never_arrived(table, dice, django_assert_num_queries):
    room = table(2, dice=dice, pace="together")
    room.do("set_options", turn_seconds=600)
    known = store.current(room.code)
    for device in room.devices * 5:
        choose = written_or_erased if dice == "real" else own_move
        device.move(room.code, **choose(device.state(room.code)))
        move = as_it_arrives(store.current(room.code))
        assert known.game.seed not in str(move)
        store.remember(known)
        with django_assert_num_queries(0):
            carried = packing.unpack(room.code, move)
        assert what_moves_change(carried) == what_moves_change(loading.read(room.code))


def test_not_past_a_change_of_seats_that_this_process_has_missed(table):
    room = table(2, pace="together")
    known = store.current(room.code)
    room.do("rename", player=room.me(room.host)["id"], name="Liis")
    room.act(room.host, "roll")
    move = as_it_arrives(store.current(room.code))
    store.remember(known)
    assert packing.unpack(room.code, move) is None


def test_a_late_one_takes_nothing_back(table):
    room = table(1)
    room.act(room.host, "roll")
    late = as_it_arrives(store.current(room.code))
    room.act(room.host, "roll")
    assert packing.unpack(room.code, late).version == room.state()["version"]
