"""Each result is its own player's, whichever seat, name or device they played it with."""

import re

import pytest

from games.models import Claim, Result
from tests.support.device import play
from tests.support.history import (
    attempt,
    beat,
    code_in,
    fill_pad,
    friends,
    history,
    pad_game,
    reads,
)
from tests.support.pages import seat_link
from tests.support.stored import all_rows


def totals(device):
    return [game["total"] for game in history(device)["games"]]


def game_of(host, guest, names=("P0", "P1")):
    code = host.create(name=names[0], pace="together")
    guest.join(code, names[1])
    host.move(code, action="start")
    return code


def seat_back(room, time, lost, phone):
    _, claim = room.ask_for(lost, phone)
    time.passes(0)
    time.passes(20, room.polling(room.host))
    room.do("approve", claim=claim)


def test_a_typed_name_is_that_person_in_whichever_seat(new):
    phone = new()
    pad_game(phone, ("Anu", 10), ("Bert", 20))
    pad_game(phone, ("bert", 25), ("Anu", 15))
    assert history(phone)["name"] == "Anu" and "Hi, Anu" in reads(phone)
    assert totals(phone) == [15, 10] and friends(phone) == [("bert", 0, 2)]

    page = phone.get("/me/who/").text
    assert "Not you?" in reads(phone)
    phone.post("/me/who/", {"person": re.search(r'value="(\d+)">\s*<bdi>Bert', page)[1]})
    assert "Hi, Bert" in reads(phone) and totals(phone) == [25, 20]
    assert (
        new().post("/me/who/", {"person": re.search(r'value="(\d+)"', page)[1]}).status_code == 409
    )


def test_each_of_a_devices_people_has_their_own_go_at_todays_dice(new):
    tablet = new()
    daily = code_in(tablet.get("/daily/"))
    first, _ = attempt(tablet, daily, "Anu")
    tablet.post("/me/who/", {"name": "Bert"})
    assert "differently" not in reads(tablet, f"/x/{daily}/") and "You made" not in reads(tablet)
    assert code_in(tablet.post("/daily/play/")) != first
    assert code_in(tablet.post("/daily/play/", {"name": "Anu"})) == first


def test_a_seat_played_on_a_friends_phone_stays_its_owners(table, time, monkeypatch):
    room = table(2)
    host, friend = room.devices
    room.ask_for(host, friend)
    time.passes(0)
    time.passes(120, room.polling(friend))
    final = {p["name"]: p["total"] for p in play(room.code, [friend])["players"]}
    assert (totals(host), totals(friend)) == ([final["P0"]], [final["P1"]])
    assert [name for name, *_ in friends(friend)] == ["P0"] and history(friend)["name"] == "P1"


def test_a_friend_back_on_a_new_phone_is_one_line_and_gets_no_history(
    table, new, time, monkeypatch
):
    room, phone = table(2, pace="together"), new()
    host, lost = room.devices
    beat(monkeypatch, room.code, host, lost)
    room.do("rematch")
    seat_back(room, time, lost, phone)
    beat(monkeypatch, room.code, host, phone)
    assert friends(host) == [("P1", 2, 0)] and totals(phone) == [] and len(totals(lost)) == 2

    beat(monkeypatch, game_of(host, phone), phone, host)
    assert friends(host) == [("P1", 2, 1)] and friends(phone) == [("P0", 1, 0)]


@pytest.mark.parametrize("forgetter", ["old", "new"])
@pytest.mark.parametrize("way", ["link", "claim"])
def test_forget_me_after_a_seat_has_changed_phones(table, new, time, monkeypatch, forgetter, way):
    room, phone = table(2, start=False, pace="together"), new()
    host, old = room.devices
    old.move(room.code, action="rename", player=room.me(old)["id"], name="Kunigunde")
    room.do("start")
    beat(monkeypatch, room.code, host, old)
    room.do("rematch")
    if way == "link":
        phone.post(*seat_link(old.post(f"/r/{room.code}/seats/{room.me(old)['id']}/link/")))
    else:
        seat_back(room, time, old, phone)
    beat(monkeypatch, room.code, host, phone)
    {"old": old, "new": phone}[forgetter].post("/me/forget/")
    assert "unigunde" not in all_rows()


def test_a_result_is_not_left_on_a_seat_that_a_later_phone_forgot(table, new, time, monkeypatch):
    room, phone = table(2, pace="together"), new()
    host, old = room.devices
    beat(monkeypatch, room.code, host, old)
    seat_back(room, time, old, phone)
    phone.post("/me/forget/")
    assert len(old.get("/me/history.json").json()["games"]) == 1
    assert not Result.objects.filter(player__isnull=False, player__person=None).exists()


def test_a_stranger_who_had_a_seat_for_a_while_cannot_erase_its_owner(table, new, time):
    room, stranger = table(2), new()
    owner = room.devices[1]
    seat = room.me(owner)["id"]
    seat_back(room, time, owner, stranger)
    owner.move(
        room.code,
        action="dismiss",
        notice=int(re.search(r"notice-(\d+)", room.page(owner).text)[1]),
    )
    owner.move(room.code, action="claim", player=seat)
    stranger.post("/me/forget/")
    assert room.me(owner)["name"] == history(owner)["name"] == "P1"


def test_a_loser_who_leaves_before_the_last_turn_has_lost(new):
    anu, bert = new(), new()
    code = anu.create(name="Anu", dice="real")
    bert.join(code, "Bert")
    first, second = (player["id"] for player in anu.move(code, action="start")["players"])
    fill_pad(bert, code, second, 10, boxes=12)
    bert.move(code, action="remove", player=second)
    fill_pad(anu, code, first, 20)
    assert friends(anu) == [("Bert", 1, 0)] and friends(bert) == [("Anu", 0, 1)]
    assert [history(one)["games"][0]["won"] for one in (anu, bert)] == [True, False]


@pytest.mark.parametrize(("turns", "games"), [(1, 0), (6, 0), (7, 1)])
def test_under_half_a_game_counts_for_nothing(table, monkeypatch, turns, games):
    room = table(2, pace="together")
    beat(monkeypatch, room.code, *room.devices, turns=turns)
    assert len(totals(room.host)) == len(friends(room.host)) == games


def test_two_lines_are_joined_in_ones_own_history_only(new, monkeypatch):
    anu, carl, *berts = (new() for _ in range(4))
    for host, name in ((anu, "Anu"), (carl, "Carl")):
        for bert, alias in zip(berts, ("Bert", "Berts"), strict=True):
            beat(monkeypatch, game_of(host, bert, (name, alias)), host, bert)
    one, other = dict.fromkeys(re.findall(r'<option value="(\d+)"', anu.get("/me/").text))
    join = {"action": "join", "one": one, "other": other}
    assert berts[0].post("/me/change/", join).status_code == 409
    assert anu.post("/me/change/", join).is_redirect
    assert friends(anu) == [("Berts", 2, 0)] and len(friends(carl)) == 2
    assert [len(totals(bert)) for bert in berts] == [2, 2]
    anu.post("/me/change/", {"action": "separate"})
    assert len(friends(anu)) == 2


def test_two_who_played_each_other_are_not_one_friend(new):
    phone = new()
    pad_game(phone, ("Anu", 10), ("Bert", 20), ("Carl", 5))
    one, other = dict.fromkeys(re.findall(r'<option value="(\d+)"', phone.get("/me/").text))
    assert (
        "two people"
        in phone.post("/me/change/", {"action": "join", "one": one, "other": other}).text
    )


def test_no_bot_sits_at_real_dice(table):
    room = table(1)
    room.do("end_early")
    bot = room.do("add_bot", level="easy")["waiting"][0]["id"]
    assert room.refused(room.host, action="set_options", dice="real") == "illegal"
    room.do("remove", player=bot)
    room.do("set_options", dice="real")
    assert room.refused(room.host, action="add_bot", level="easy") == "illegal"
    assert [player["bot"] for player in room.do("rematch")["players"]] == [None]


def test_a_forgotten_seat_is_not_offered(table):
    room = table(3)
    seat = room.me(room.devices[1])["id"]
    room.devices[1].post("/me/forget/")
    assert f'id="person-{seat}"' not in room.page(room.host).text
    for action in ("admit", "make_host", "claim"):
        assert room.refused(room.host, action=action, player=seat) == "illegal"


@pytest.mark.parametrize("players", [2, 3])
def test_over_days_any_other_player_gives_the_host_the_seat_back(table, new, time, players):
    room = table(players, over_days="true")
    phone, claim = room.ask_for(room.host)
    assert "Ask another player" in room.reads(phone) and "wait a minute" not in room.reads(phone)
    time.passes(0)
    time.passes(120, room.polling(phone))
    assert "asks to play as P0" in room.reads(room.devices[-1])
    room.devices[-1].move(room.code, action="approve", claim=claim)
    assert phone.state(room.code)["host"]


@pytest.mark.parametrize("over_days", ["true", "false"])
def test_nobody_approves_their_own_request(table, time, over_days):
    room = table(3, over_days=over_days)
    host, absent, other = room.devices
    _, claim = room.ask_for(absent, host)
    time.passes(0)
    time.passes(30, room.polling(host, other))
    assert room.refused(host, action="approve", claim=claim) == "forbidden"
    assert 'value="approve"' not in room.page(host).text
    other.move(room.code, action="approve", claim=claim)
    assert len(room.state()["you"]) == 2


def test_against_the_computer_the_code_is_shown_and_is_enough(new, time):
    lost, phone = new(), new()
    code = lost.create(name="Anu", level="easy", over_days="true")
    spaced = f"{code[:3]} {code[3:]}"
    assert f"code is {spaced}" in reads(lost, f"/r/{code}/") and spaced in reads(lost)
    lost.move(code, action="set_options", over_days=True)
    phone.move(code, action="claim", player=lost.me(code)["id"])
    time.passes(0)
    time.passes(120, [(phone, code)])
    assert phone.me(code)["name"] == "Anu" and not Claim.objects.exists()
