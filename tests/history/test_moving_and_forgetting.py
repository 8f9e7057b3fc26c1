import re

from django.apps import apps

from games.common.devices import digest
from games.models import Group, Presence, Profile, Result
from tests.support.device import play
from tests.support.history import DAY, attempt, beat, code_in, move_house, reads


def test_a_link_carries_everything_to_a_new_phone_once(table, new, monkeypatch):
    room, phone = table(2, pace="together"), new()
    old, friend = room.devices
    beat(monkeypatch, room.code, old, friend)
    room.do("rematch")
    link = move_house(old, phone)
    assert all(part in reads(phone) for part in ("Hi, P0", "P1 0 : 1 you", "Your turn with P1"))
    assert "Welcome!" in reads(old) and "P1" not in reads(old)
    assert new().post(link).status_code == 403
    beat(monkeypatch, room.code, phone, friend)
    assert "P0 2 : 0 you" in reads(friend)


def test_looking_at_the_link_moves_nothing_and_it_lapses(table, new, time):
    old = table(1).host
    link = re.search(r"/me/take/\?key=[\w-]+", old.post("/me/link/").text)[0]
    assert "Play here as P0" in reads(new(), link) and "Hi, P0" in reads(old)
    time.passes(15 * 60)
    assert new().post(link).status_code == 403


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
    alone = leaver.create(name="Kunigunde", level="easy")
    pages = ["/", "/me/", f"/g/{group}/", f"/x/{challenge}/", f"/r/{room.code}/games/1/record.json"]
    assert all("Kunigunde" in reads(friend, page) for page in pages)

    assert leaver.post("/me/forget/").is_redirect
    assert not any("Kunigunde" in reads(friend, page) for page in pages)
    assert "Welcome!" in reads(leaver) and leaver.get(f"/r/{alone}/").status_code == 404
    models = set(apps.get_models()) - {Presence}
    rows = str([list(model.objects.values()) for model in models])
    assert "unigunde" not in rows and digest(leaver.http.cookies["device"]) not in rows
    assert play(room.code, [friend])["phase"] == "finished"  # nobody waits for them


def test_a_history_is_kept_for_400_days_after_the_last_visit(table, time, monkeypatch):
    room = table(2, pace="together")
    beat(monkeypatch, room.code, *room.devices)
    room.host.post("/groups/", {"room": room.code})
    time.passes(399 * DAY)
    assert "P1 0 : 1 you" in reads(room.host)
    time.passes(2 * DAY)
    assert [result.name for result in Result.objects.all()] == ["P0"]
    time.passes(399 * DAY)
    assert not (Result.objects.exists() or Profile.objects.exists() or Group.objects.exists())


def test_a_shared_device_shows_nobody_to_the_next(table, time, monkeypatch):
    room = table(2, pace="together")
    tablet = room.host
    beat(monkeypatch, room.code, *room.devices)
    room.do("rematch")
    tablet.post("/me/shared/")
    daily = code_in(tablet.get("/daily/"))
    first, _ = attempt(tablet, daily, "Anu")
    time.passes(11 * 60)
    for page in ("/", "/me/", f"/x/{daily}/", f"/x/{daily}/state.json"):
        assert not re.search("P0|P1|Anu|Your best|You made|parted", reads(tablet, page)), page
    assert code_in(tablet.post("/daily/play/", {"name": "Bert"})) != first
    assert code_in(tablet.post("/daily/play/", {"name": "anu"})) == first
    assert tablet.post("/me/link/").status_code == 409

    assert tablet.post("/me/own/", {"name": "Bert"}).status_code == 403
    tablet.post("/me/own/", {"name": "P0"})
    assert "P1 0 : 1 you" in reads(tablet) and "Your best" not in reads(tablet)
