"""Hints, the review and the replay, as pages."""

import re

import pytest

from games.coach import advise
from games.coach.position import Position
from games.engine.rules import CLASSIC
from tests.coach.playing import sentence
from tests.support.device import own_move, play
from tests.support.history import worst_move
from tests.support.server import eventually


def solved(device, path):
    eventually(lambda: device.get(path).status_code != 202, seconds=180, every=0.2)
    return device.get(path).raise_for_status().text


def sums(page):
    """For each player, the lines of their split."""
    return [
        {name: float(value.replace("−", "-")) for name, value in re.findall(line, block)}
        for block in re.findall(r'<dl class="sum">(.*?)</dl>', page, re.DOTALL)
        for line in [r"<dt>(.*?)</dt><dd>(.*?)</dd>"]
    ]


def test_with_hints_off_no_route_advises_on_a_running_game(table):
    room = table(1)
    room.act(room.host, "roll")
    assert not room.state()["hints"]
    for path, status in {"hint/": 403, "games/1/review/": 409, "games/1/summary/": 409}.items():
        assert room.host.get(f"/r/{room.code}/{path}").status_code == status


def test_hints_give_the_best_choices_to_everyone_in_the_room(table, new):
    room = table(1)
    room.do("set_options", hints=True)
    dice = room.act(room.host, "roll")["dice"]
    page = solved(new(), f"/r/{room.code}/hint/")
    best = advise("classic", {}, dice, 2)[0]
    assert re.search(r"<b>(\d+)</b>\s*</li>", page)[1] == f"{best.expected:.0f}"
    assert sentence(Position.of(CLASSIC, {}, tuple(dice), 2)) in page
    assert "not the best chance of beating" in page


@pytest.mark.parametrize("early", [False, True])
def test_the_reviews_lines_add_up_to_each_total(table, early):
    room = table(2)
    if early:
        room.take_turn(room.in_order()[0])
        room.do("end_early")
    players = play(room.code, room.devices)["players"]
    pages = [solved(device, f"/r/{room.code}/games/1/review/") for device in room.devices]
    assert "<svg" in pages[0] and "Show as a table" in pages[0]
    splits = [split for page in pages for split in sums(page)]
    assert sorted(split["Total"] for split in splits) == sorted(p["total"] for p in players)
    for split in splits:
        assert split["Best play averages"] == 254 and ("Turns not played" in split) == early
        assert split.pop("Total") == sum(split.values())


def test_a_review_has_ones_own_part_first_the_bots_folded_and_nobody_elses(table, new):
    host, guest = new(), new()
    code = host.create(name="Anu")
    guest.join(code, "Bert")
    host.move(code, action="start")
    players = play(code, [host, guest], choose=worst_move)["players"]
    totals, path = {p["name"]: p["total"] for p in players}, f"/r/{code}/games/1/review/"
    for name, device in [("Anu", host), ("Bert", guest)]:
        page = solved(device, path)
        assert [split["Total"] for split in sums(page)] == [totals[name]]
        assert page.count('class="as-it-was"') == 3
    watching = solved(new(), path)
    assert not sums(watching) and "as-it-was" not in watching


def test_a_bots_part_of_the_review_is_folded_away_below_ones_own(table, time):
    room = table(1, start=False)
    room.do("add_bot", level="easy")
    room.do("start")
    room.do("end_early")
    while room.state()["phase"] != "finished":
        if move := own_move(room.state()):
            room.host.move(room.code, **move)
        time.passes(2, room.polling(room.host))
    own, folded = solved(room.host, f"/r/{room.code}/games/1/review/").split('<details class="card')
    assert len(sums(own)) == len(sums(folded)) == 1 and "Easy bot" in folded


def test_a_stand_ins_turns_are_not_held_against_the_player(table, time):
    room = table(1)
    room.do("set_options", turn_seconds=5)
    while room.state()["phase"] != "finished":
        time.passes(6, room.polling(room.host))
    [split] = sums(solved(room.host, f"/r/{room.code}/games/1/review/"))
    assert split["Choices"] == 0 > split["The stand-in bot’s choices"]


def test_every_move_can_be_replayed(table, new):
    room, late = table(1), new()
    room.take_turn(room.host)
    late.join(room.code, "Late")
    room.do("admit", player=room.state()["waiting"][0]["id"])
    room.do("end_early")
    play(room.code, [room.host, late])
    for number, move in enumerate(room.host.record(room.code)["moves"], start=1):
        page = room.host.get(f"/r/{room.code}/games/1/replay/?move={number}").text
        assert f"Move {number} of 6" in page
        assert "dice" not in move or f'aria-label="{" ".join(map(str, move["dice"]))}"' in page
