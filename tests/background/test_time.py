"""Turn timers, pausing, ending early, bots' pace and expiry."""

from time import monotonic
from types import SimpleNamespace

import pytest
from cachetools import Cache

from games import models
from games.common import limits
from games.engine.record import verify
from games.rooms import timeouts
from tests.support.device import play as play_out

DAY = 24 * 3600


def test_there_is_no_timer_unless_the_host_sets_one(table, time):
    room = table(2)
    before = room.state()["players"]
    time.passes(DAY, present=room.polling(*room.devices))
    assert room.state()["players"] == before


@pytest.mark.parametrize("rolls", [0, 1, 3])
def test_the_server_finishes_a_turn_that_runs_out(table, time, rolls):
    room = table(2)
    room.do("set_options", turn_seconds=30)
    first, second = room.in_order()
    time.passes(20, room.polling(*room.devices))
    for _ in range(rolls):
        room.act(first, "roll")
    time.passes(9, room.polling(*room.devices))
    assert room.me(first)["step"] == rolls

    time.passes(2, room.polling(*room.devices))
    assert len(room.me(first)["card"]) == 1
    assert room.me(second)["active"] and room.me(second)["step"] == 0


def test_a_pause_stops_moves_and_timers(table, time):
    room = table(1)
    room.do("set_options", turn_seconds=30)
    room.do("pause")
    assert room.refused(room.host, **room.as_player(room.host, "roll")) == "illegal"
    time.passes(3600)
    room.do("resume")
    time.passes(29, room.polling(*room.devices))
    assert room.me(room.host)["step"] == 0
    time.passes(2, room.polling(*room.devices))
    assert room.me(room.host)["card"]


def test_ending_early_waits_until_all_have_had_equally_many_turns(table):
    room = table(3)
    first, second, third = room.in_order()
    room.take_turn(first)
    assert room.do("end_early")["phase"] == "playing"
    room.take_turn(second)
    room.take_turn(third)
    state = room.state()
    assert state["phase"] == "finished" and all(len(p["card"]) == 1 for p in state["players"])
    verify(room.host.record(room.code))


def test_a_timer_gets_grace_after_a_restart(table, time):
    room = table(1)
    room.do("set_options", turn_seconds=15)
    time.restart_server(after=3600)
    time.passes(29, room.polling(*room.devices))
    assert room.me(room.host)["step"] == 0
    time.passes(2, room.polling(*room.devices))
    assert room.me(room.host)["card"]


def test_one_rooms_failure_does_not_stop_the_others_clocks(table, time, monkeypatch, caplog):
    broken, sound = table(1), table(1)
    broken.do("set_options", turn_seconds=5)
    sound.do("set_options", turn_seconds=10)
    move_when_due = timeouts.move_when_due
    monkeypatch.setattr(
        timeouts,
        "move_when_due",
        lambda code, by: 1 / 0 if code == broken.code else move_when_due(code),
    )
    time.passes(11, [*broken.polling(broken.host), *sound.polling(sound.host)])
    assert sound.me(sound.host)["card"] and "ZeroDivisionError" in caplog.text


def test_one_tap_starts_a_game_against_a_bot_that_moves_at_a_pace_one_can_follow(new, time):
    person = new()
    code = person.create(level="easy", pace="together")

    def bot():
        return next(player for player in person.state(code)["players"] if player["bot"] == "easy")

    assert bot()["name"] == "Easy bot"
    time.passes(1)
    assert bot()["step"] == 0
    time.passes(60)
    assert bot()["step"] == 1

    while person.state(code)["phase"] != "finished":
        play_out(code, [person], until=lambda state: not person.me(code)["active"])
        time.passes(2)
    verify(person.record(code))


def test_idle_rooms_expire_after_the_set_time(table, time, settings):
    settings.KEEP_ROOMS_DAYS = 2
    idle, used = table(1), table(1)
    idle.take_turn(idle.host)
    time.passes(DAY)
    used.act(used.host, "roll")
    time.passes(DAY + 1)
    assert idle.host.get(f"/r/{idle.code}/").status_code == 404
    assert used.me(used.host)["dice"]
    assert not models.ScoreCell.objects.exists() and models.Player.objects.count() == 1


def test_rooms_can_be_kept_for_good(table, time, settings):
    settings.KEEP_ROOMS_DAYS = 0
    room = table(1)
    time.passes(1000 * DAY)
    assert room.state()["phase"] == "playing"


def test_an_address_is_forgotten_when_its_limits_have_run_out(new, time, monkeypatch):
    def remembered():
        return any("192.0.2.7" in key for key in list(Cache.__iter__(limits.own_counts)))

    new(address="192.0.2.7", limited=True).create()
    time.passes()
    assert remembered()
    later = monotonic() + 601
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: later))
    time.passes()
    assert not remembered()
