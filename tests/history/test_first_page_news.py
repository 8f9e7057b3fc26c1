"""What the first page tells: turns, requests, results and today's dice."""

import re

from tests.history.ways import SHORT, play_today, take_turns
from tests.support.device import play
from tests.support.history import (
    DAY,
    attempt,
    code_in,
    reads,
)


def test_a_request_for_a_seat_waits_on_the_first_page_of_those_who_may_answer(table):
    room = table(3, over_days="true")
    asker, _ = room.ask_for(room.host)
    assert all("Somebody asks for a seat" in reads(device) for device in room.devices)
    assert "asks for a seat" not in reads(asker)


def test_your_turn_says_what_the_friend_scored(table):
    room = table(2, over_days="true")
    first, second = room.in_order()
    room.act(first, "roll")
    me = room.act(first, "score", box="chance")
    assert f"Your turn {me['name']}: Chance, {me['total']} · turn 1 of 13" in reads(second)


def test_a_game_that_ended_meanwhile_is_told_until_it_is_seen(table):
    room = table(2, rules=SHORT, over_days="true")
    there, away = room.devices
    play(room.code, room.devices)
    there.get(f"/r/{room.code}/games/1/story/")
    assert "/me/ended/" not in there.get("/").text
    assert f"P0 {room.me(there)['total']}" in reads(away)
    link = re.search(r"/me/ended/\d+/", away.get("/").text)[0]
    assert there.get(link).status_code == 409
    room.do("rematch")
    assert away.get(link).headers["Location"] == f"/r/{room.code}/games/1/review/"
    assert link not in away.get("/").text


def test_todays_dice_name_friends_on_the_page_and_nowhere_else(friends, new):
    asker, friend, _ = friends
    stranger = new()
    total = play_today(friend)
    play_today(stranger, "Stranger")
    page = asker.get("/daily/").headers["Location"]
    for path in ("/", page):
        assert f"P1 {total}" in reads(asker, path) and "Stranger" not in reads(asker, path)
        assert "P1" not in reads(stranger, path)
    assert asker.get(f"{page}state.json").json()["results"] == []


def test_a_card_finished_after_the_closing_is_shown_to_no_friend(friends, time):
    host, friend, late = friends
    challenge = take_turns(host, "card")
    attempt(host, challenge)
    attempt(friend, challenge)
    begun = [
        code_in(late.post(f"{at}play/", {"name": "P2"})) for at in (f"/x/{challenge}/", "/daily/")
    ]
    daily = host.get("/daily/").headers["Location"]
    time.passes(8 * DAY)
    for code in begun:
        play(code, [late])
    assert "P1" in reads(host) and "P2" not in reads(host) + reads(host, daily)


def test_nobody_has_won_a_whole_card_while_others_may_still_play(friends, time):
    host, friend, _ = friends
    challenge = take_turns(host, "card")
    _, total = attempt(host, challenge)
    attempt(friend, challenge)
    assert reads(host).count("A whole card each") == 1
    assert f"A whole card each You {total} · P1 {total}" in reads(host)
    time.passes(8 * DAY)
    assert f"A shared win! You {total} · P1 {total}" in reads(host)
