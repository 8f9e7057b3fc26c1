"""A clock runs only while people can play."""

import json
import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.support.device import frame, own_move
from tests.support.device import table as served_table
from tests.support.local import load_dice
from tests.support.server import eventually


def boxes(room):
    return sum(len(player["card"]) for player in room.state()["players"])


@pytest.mark.parametrize("pace", ["turns", "together"])
def test_no_timer_runs_out_while_the_wifi_is_down_and_grace_follows(table, time, pace):
    room = table(2, pace=pace)
    room.do("set_options", turn_seconds=15)
    for _ in range(48):
        time.ticks(1)
    time.passes(1, room.polling(*room.devices))
    time.passes(28, room.polling(*room.devices))
    assert boxes(room) == 0
    time.passes(3, room.polling(*room.devices))
    assert boxes(room) == (1 if pace == "turns" else 2)


def test_one_missing_phone_does_not_stop_its_own_timer(table, time):
    room = table(2)
    room.do("set_options", turn_seconds=15)
    missing, waiting = room.in_order()
    time.passes(16, room.polling(waiting))
    assert len(room.me(missing)["card"]) == 1


def test_a_timer_that_runs_out_scores_the_picked_box_and_says_so(table, time, monkeypatch):
    room = table(1)
    room.do("set_options", turn_seconds=15)
    load_dice(monkeypatch, 6, 6, 6, 2, 1)
    room.act(room.host, "roll")
    version = room.state()["version"]
    room.act(room.host, "pick", box="twos")
    assert room.state()["version"] == version
    time.passes(16, room.polling(room.host))
    assert room.me(room.host)["card"] == {"twos": 2}
    assert "Time ran out, so “Twos” was scored for P0" in room.reads(room.host)


@pytest.mark.parametrize("locks", [[3, 4], [0, 1, 2, 3, 4]])
def test_a_timer_that_runs_out_keeps_the_locks_but_not_an_earlier_pick(
    table, time, monkeypatch, locks
):
    room = table(1)
    room.do("set_options", turn_seconds=15)
    load_dice(monkeypatch, *[6, 6, 6, 2, 1] * 2)
    room.act(room.host, "roll")
    room.act(room.host, "pick", box="yahtzee")
    room.act(room.host, "roll")
    room.act(room.host, "hold", held=locks)
    time.passes(16, room.polling(room.host))
    *rolls, score = room.host.record(room.code)["moves"][2:]
    assert [roll["held"] for roll in rolls] == ([] if len(locks) == 5 else [locks])
    assert score["points"] > 0


def test_a_locked_database_fails_the_health_check_and_costs_nobody_their_turn(own_server):
    code, [player] = served_table(own_server.url, 1)
    with player.room_socket(code) as socket:
        frame(socket)
        roll = own_move(player.move(code, action="set_options", turn_seconds=5))
        frame(socket)
        overdue = "SELECT 1 FROM games_player WHERE due_at < datetime('now', '-1 seconds')"
        with closing(sqlite3.connect(own_server.data_dir / "games.db", timeout=20)) as other:
            other.execute("BEGIN IMMEDIATE")
            socket.send(json.dumps(roll))
            health = httpx.get(f"{own_server.url}/healthz", trust_env=False, timeout=30)
            assert (health.status_code, health.json()["failing"]) == (503, ["database"])
            eventually(lambda: other.execute(overdue).fetchall())
        assert frame(socket)["state"]["players"][0]["step"] == 1
        in_grace = "SELECT 1 FROM games_player WHERE due_at > datetime('now', '+15 seconds')"
        eventually(lambda: own_server.sql(in_grace))
    assert player.me(code)["step"] == 1 and player.get("/healthz").is_success


def test_a_bot_goes_on_and_who_has_gone_is_away_after_the_clock_is_put_back(table, time):
    room = table(2, start=False, pace="together")
    room.do("add_bot", level="easy")
    room.do("start")
    gone = room.me(room.devices[1])["id"]
    time.passes(0, room.polling(*room.devices))
    time.passes()
    time.restart_server(after=-3600)
    time.passes(11, room.polling(room.host))
    assert any(player["step"] for player in room.state()["players"])
    assert room.host.get(f"/r/{room.code}/update.json").json()["away"] == [gone]
