import re

import pytest

from games.common.devices import digest
from games.models import Device, Group, Person, Result
from tests.support.device import play
from tests.support.history import (
    DAY,
    add_device,
    attempt,
    beat,
    code_in,
    friends,
    history,
    pad_game,
    reads,
)
from tests.support.pages import words
from tests.support.stored import all_rows


def recovery_code(device):
    return re.search(r'id="recovery-code">([A-Z ]+)<', device.post("/me/recovery/").text)[1]


def test_a_code_makes_another_device_the_same_person_once(table, new, monkeypatch):
    room, laptop = table(2, pace="together"), new()
    phone, friend = room.devices
    beat(monkeypatch, room.code, phone, friend)
    room.do("rematch")
    code = add_device(phone, laptop)
    for device in (phone, laptop):
        assert "Hi, P0" in reads(device) and "Your turn with P1" in reads(device)
        assert "P1 0 : 1 you" in reads(device, "/me/")
    assert new().post("/me/take/", {"key": code}).status_code == 403

    assert "Your seat is on your other device" in room.reads(laptop)
    laptop.join(room.code)
    assert phone.state(room.code)["you"] == [] and len(room.state()["players"]) == 2
    beat(monkeypatch, room.code, laptop, friend)
    assert friends(friend) == [("P0", 0, 2)] and history(phone) == history(laptop)


@pytest.mark.parametrize(
    "spelling", [str.lower, "http://192.0.2.1/me/take/#{}".format, " {} ".format]
)
def test_a_code_is_taken_however_it_is_typed_and_lapses(table, new, time, spelling):
    old, soon, late = table(1).host, new(), new()
    for device, wait, status in ((soon, 15 * 60 - 1, 302), (late, 15 * 60, 403)):
        code = re.search(r"/me/take/#(\w+)", old.post("/me/link/").text)[1]
        assert old.get("/me/link/unused.json").json() == {"unused": True}
        assert (
            device.get("/find/", params={"code": code}).headers["Location"] == f"/me/take/#{code}"
        )
        time.passes(wait)
        assert device.post("/me/take/", {"key": spelling(code)}).status_code == status
        assert old.get("/me/link/unused.json").json() == {"unused": False}
    assert (history(soon)["name"], history(late)["name"]) == ("P0", "")


def test_a_recovery_code_is_shown_once_and_is_the_way_back(new):
    lost, phone = new(), new()
    pad_game(lost, ("Anu", 20), ("Bert", 10))
    replaced, code = recovery_code(lost), recovery_code(lost)
    bare = code.replace(" ", "")
    assert bare not in all_rows() + lost.get("/me/").text.replace(" ", "") + str(history(lost))
    assert lost.get("/me/recovery/").headers["Location"] == "/me/"

    pad_game(phone, ("anu", 9), ("Carl", 10))  # before she thought of the code
    assert phone.post("/me/take/", {"key": replaced}).status_code == 403
    assert phone.post("/me/take/", {"key": code}).is_redirect
    assert friends(phone) == [("Carl", 0, 1), ("Bert", 1, 0)]


def test_a_device_that_is_taken_off_keeps_no_history_seat_or_code(table, new):
    room, phone = table(2), new()
    lost = room.host
    add_device(lost, phone)
    code = recovery_code(lost)
    access = re.findall(r'name="one" value="(\d+)"', phone.get("/me/").text)
    assert (
        room.devices[1].post("/me/change/", {"action": "take_off", "one": access[0]}).status_code
        == 409
    )
    assert phone.post("/me/change/", {"action": "take_off", "one": access[0]}).is_redirect
    assert history(lost)["name"] == "" and lost.state(room.code)["you"] == []
    assert phone.me(room.code)["name"] == "P0"
    assert lost.post("/me/take/", {"key": code}).status_code == 403
    lost.move(room.code, action="claim", player=phone.me(room.code)["id"])
    assert lost.state(room.code)["you"] == []


def test_a_code_does_not_merge_two_people(new):
    anu, family = new(), new()
    pad_game(anu, ("Anu", 20), ("Carl", 10))
    pad_game(family, ("Ema", 30), ("Isa", 10))
    add_device(anu, family)
    assert friends(family) == friends(anu) == [("Carl", 1, 0)]
    family.post("/me/who/", {"name": "ema"})
    assert friends(family) == [("Isa", 1, 0)]


def test_forget_me_leaves_neither_name_nor_device_in_any_row(table, new, monkeypatch):
    room = table(2, start=False, pace="together")
    friend, leaver = room.devices
    leaver.move(room.code, action="rename", player=room.me(leaver)["id"], name="Kunigunde")
    room.do("start")
    beat(monkeypatch, room.code, leaver, friend)
    group = code_in(leaver.post("/groups/", {"room": room.code}))
    room.do("rematch")
    challenge = code_in(friend.post("/challenges/"))
    attempt(leaver, challenge, "Kunigunde")
    alone, laptop = leaver.create(name="Kunigunde", level="easy"), new()
    add_device(leaver, laptop)
    pages = ["/", "/me/", f"/g/{group}/", f"/x/{challenge}/", f"/r/{room.code}/games/1/record.json"]
    assert all("Kunigunde" in reads(friend, page) for page in pages)

    assert laptop.post("/me/forget/").is_redirect
    assert not any("Kunigunde" in reads(friend, page) for page in pages)
    assert "Welcome!" in reads(leaver) and leaver.get(f"/r/{alone}/").status_code == 404
    rows = all_rows()
    assert "unigunde" not in rows
    assert not any(digest(device.http.cookies["device"]) in rows for device in (leaver, laptop))
    assert play(room.code, [friend])["phase"] == "finished"  # nobody waits for them


def test_forget_me_is_about_one_of_a_devices_people(new):
    phone = new()
    code = pad_game(phone, ("Kunigunde", 20), ("Bert", 10))
    phone.post("/me/forget/")
    assert "unigunde" not in all_rows() and phone.state(code)["host"]
    phone.post("/me/who/", {"name": "Bert"})
    assert [game["total"] for game in history(phone)["games"]] == [10]


def test_a_history_is_kept_for_400_days_after_the_last_visit(table, time, monkeypatch):
    room = table(2, pace="together")
    beat(monkeypatch, room.code, *room.devices)
    room.host.post("/groups/", {"room": room.code})
    time.passes(399 * DAY)
    assert "P1 0 : 1 you" in reads(room.host, "/me/")
    time.passes(2 * DAY)
    assert [result.name for result in Result.objects.all()] == ["P0"]
    time.passes(399 * DAY)
    assert not any(model.objects.exists() for model in (Result, Person, Device, Group))


def test_a_shared_device_shows_nobody_to_the_next(table, time, monkeypatch):
    room = table(2, pace="together")
    tablet = room.host
    beat(monkeypatch, room.code, *room.devices)
    room.do("rematch")
    tablet.post("/me/shared/")
    daily = code_in(tablet.get("/daily/"))
    first, _ = attempt(tablet, daily, "Anu")
    time.passes(11 * 60)
    for page in (
        "/",
        "/me/",
        "/me/who/",
        "/me/history.json",
        f"/x/{daily}/",
        f"/x/{daily}/state.json",
    ):
        shown = words(tablet.get(page, follow_redirects=True))
        assert not re.search("P0|P1|Anu|Your best|You made|differently", shown), page
    assert code_in(tablet.post("/daily/play/", {"name": "Bert"})) != first
    assert code_in(tablet.post("/daily/play/", {"name": "anu"})) == first
    assert tablet.post("/me/link/").status_code == tablet.post("/me/recovery/").status_code == 409

    assert tablet.post("/me/own/", {"name": "Bert"}).status_code == 403
    tablet.post("/me/own/", {"name": "P0"})
    assert "P1 0 : 1 you" in reads(tablet, "/me/") and "Your best" not in reads(tablet, "/me/")


def test_a_nameless_person_who_joins_by_name_on_their_other_device_keeps_their_seat(new):
    phone, laptop = new(), new()
    code = phone.create()
    add_device(phone, laptop)
    laptop.join(code, "Liisbet")
    assert [player["name"] for player in laptop.state(code)["players"]] == ["Liisbet"]
    phone.post("/me/forget/")
    assert "Liisbet" not in all_rows()


def test_forgetting_takes_a_second_seat_under_the_same_name_on_another_device(new):
    phone, laptop = new(), new()
    phone.create(name="Liisbet")
    laptop.create(name="Uku")
    add_device(phone, laptop)
    code = laptop.create(name="Liisbet")
    laptop.move(code, action="add_seat", name="Liisbet")
    phone.post("/me/forget/")
    assert "Liisbet" not in all_rows()
