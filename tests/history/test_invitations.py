"""Inviting friends, to play now or to take turns, and their answers."""

import pytest

from games.models import Invitation, Person
from tests.history.ways import SHORT, on_a_new_phone, take_turns
from tests.support.device import play
from tests.support.history import (
    DAY,
    answer,
    attempt,
    code_in,
    invite,
    pad_game,
    reads,
)
from tests.support.stored import all_rows


def names(device, code):
    return sorted(player["name"] for player in device.state(code)["players"])


def test_an_invitation_seats_nobody_until_they_accept(friends):
    host, keen, busy = friends
    code = host.create(name="P0")
    invite(host, code)
    assert names(host, code) == ["P0"]
    assert reads(keen).startswith("● ") and "P0 invites you: play now" in reads(keen)
    assert code_in(answer(keen, "accept")) == code
    answer(busy, "decline")
    assert names(host, code) == ["P0", "P1"] and host.state(code)["phase"] == "lobby"
    assert reads(host, f"/r/{code}/invite/").strip() == "P2 not this time"
    invite(host, code)
    assert "invites you" not in reads(keen) + reads(busy)


def test_only_a_friend_invites_and_only_the_invited_answers(friends, new):
    stranger, invited = new(), Person.objects.get(name="P1").id
    own, hosts = stranger.create(name="Stranger"), friends[0].create(name="P0")
    for code in (own, hosts):
        stranger.post(f"/r/{code}/invite/", {"person": invited})
    assert not Invitation.objects.exists()
    invite(friends[0], hosts)
    path = f"/me/invitations/{Invitation.objects.get(invited=invited).id}/"
    assert stranger.post(path, {"accept": ""}).status_code == 409
    assert names(friends[0], hosts) == ["P0"]


def test_those_who_share_a_phone_are_not_offered(new):
    phone = new()
    pad_game(phone, ("Anu", 20), ("Bert", 10))
    assert "Bert" not in reads(phone, f"/r/{phone.create(name='Anu')}/invite/")


@pytest.mark.parametrize(("over_days", "lasts"), [("false", 30 * 60), ("true", 7 * DAY)])
def test_an_invitation_lapses(friends, time, over_days, lasts):
    invite(friends[0], friends[0].create(name="P0", over_days=over_days))
    time.passes(lasts - 1)
    assert "invites you" in reads(friends[1])
    time.passes(1)
    assert "invites you" not in reads(friends[1])


@pytest.mark.parametrize("last_word", ["accept", "decline"])
def test_turn_by_turn_starts_once_all_have_answered(friends, time, last_word):
    host, first, second = friends
    code = take_turns(host)
    invite(host, code)
    time.passes(3600)
    answer(first, "accept")
    assert "Ready to start with P1" in reads(host)
    answer(second, last_word)
    state = first.state(code)
    assert (state["phase"], len(state["players"])) == ("playing", 2 + (last_word == "accept"))


def test_whoever_accepts_after_the_start_is_let_in_and_a_stranger_asks(friends, new):
    host, first, late = friends
    code = take_turns(host)
    invite(host, code)
    answer(first, "accept")
    host.move(code, action="start")
    late.join(code, "P2")
    assert names(host, code) == ["P0", "P1", "P2"]
    new().join(code, "Stranger")
    assert names(host, code) == ["P0", "P1", "P2"]
    assert "Somebody asks for a seat" in reads(host) and "asks for a seat" not in reads(first)


def test_a_whole_card_each(friends):
    host, friend, _ = friends
    challenge = take_turns(host, "card")
    own = host.get(f"/x/{challenge}/state.json").json()["your_room"]
    invite(host, own)
    assert "P0 invites you: take turns" in reads(friend)
    assert friend.get(f"/r/{own}/").status_code == 403  # the inviter's dice stay secret
    _, total = attempt(host, challenge)
    theirs = play(code_in(answer(friend, "accept")), [friend])["players"][0]["total"]
    assert f"You {total}" in reads(host) and f"P1 {theirs}" in reads(host)
    host.get(f"/x/{challenge}/")
    assert "/me/ended/" not in host.get("/").text + friend.get("/").text


def test_forgetting_takes_invitations_either_way(friends):
    host, first, second = friends
    code = host.create(name="P0")
    invite(host, code)
    first.post("/me/forget/")
    assert "P1" not in reads(host, f"/r/{code}/invite/")
    host.post("/me/forget/")
    assert "invites you" not in reads(second) and "'P0'" not in all_rows()


def test_a_solo_game_shows_nothing_about_inviting(new, table):
    device, room = new(), table(2)
    solo = device.get(f"/r/{device.create(level='easy')}/").text
    for sign in ('class="invitation"', "Add a player"):
        assert sign not in solo and sign in room.page(room.host).text


def test_whoever_has_left_a_lobby_can_be_invited_back(friends):
    host, friend, _ = friends
    code = host.create(name="P0")
    friend.join(code, "P1")
    friend.move(code, action="remove", player=friend.me(code)["id"])
    invite(host, code)
    assert "P0 invites you" in reads(friend)
    answer(friend, "accept")
    assert names(host, code) == ["P0", "P1"]


def test_a_lapsed_invitation_can_be_sent_again(friends, time):
    code = friends[0].create(name="P0")
    invite(friends[0], code)
    time.passes(30 * 60)
    assert "invitation sent" not in reads(friends[0], f"/r/{code}/invite/")
    invite(friends[0], code)
    assert "P0 invites you" in reads(friends[1])


@pytest.mark.parametrize("what", ["locked", "left"])
def test_nobody_is_invited_to_a_locked_or_empty_room(friends, what):
    host, friend, _ = friends
    code = host.create(name="P0")
    invite(host, code)
    if what == "locked":
        host.move(code, action="set_options", locked=True)
    else:
        host.move(code, action="remove", player=host.me(code)["id"])
    assert "invites you" not in reads(friend)


def test_yes_to_a_full_room_leads_to_watching_it(friends):
    host, friend, _ = friends
    code = host.create(name="P0")
    invite(host, code)
    for number in range(7):
        host.move(code, action="add_seat", name=f"Guest {number}")
    assert code_in(answer(friend, "accept")) == code
    assert "All eight seats are taken" in reads(friend, f"/r/{code}/")


def test_two_who_share_a_phone_can_both_accept(table, time):
    room = table(2, start=False, rules=SHORT, pace="together")
    host, phone = room.devices
    phone.move(room.code, action="add_seat", name="Sister")
    room.do("start")
    play(room.code, room.devices)
    code = take_turns(host)
    invite(host, code)
    time.passes(3600)
    answer(phone, "accept")
    phone.post("/me/who/", {"name": "Sister"})
    answer(phone, "accept")
    assert names(host, code) == ["P0", "P1", "Sister"]
    assert host.state(code)["phase"] == "playing"


def test_a_friends_old_phone_does_not_hold_up_the_start(two, new, time):
    phone = new()
    on_a_new_phone(two, two.devices[1], phone)
    code = take_turns(two.host)
    invite(two.host, code)
    time.passes(3600)
    answer(phone, "accept")
    assert phone.state(code)["phase"] == "playing"
