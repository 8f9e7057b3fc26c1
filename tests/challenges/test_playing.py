import re
from datetime import timedelta

import pytest

from games.coach import advise
from games.engine.dice import row
from games.engine.record import verify
from games.models import Challenge, Deal, Room
from tests.support.device import own_move, play
from tests.support.history import DAY, add_device, attempt, code_in, reads, solved, worst_move


def results(device, code):
    return device.get(f"/x/{code}/state.json").json()["results"]


def test_friends_get_the_same_dice_once_and_then_see_where_they_parted(new):
    anu, bert = new(), new()
    code = code_in(anu.post("/challenges/", {"rules": "yatzy"}))
    assert anu.get(f"/x/{code}/state.json").json() == {"your_room": None, "results": []}
    room, good = attempt(anu, code, "Anu")
    assert code_in(anu.post(f"/x/{code}/play/", {"name": "Another"})) == room
    assert f"/x/{code}/" in reads(anu, f"/x/{code}/")
    assert anu.get(f"/find/?code={code.lower()}").headers["Location"] == f"/x/{code}/"

    other = code_in(bert.post(f"/x/{code}/play/", {"name": "Bert"}))
    state = bert.state(other)
    assert (state["phase"], state["rules"], state["dice"]) == ("playing", "yatzy", "same")
    assert state["players"][0]["dice"] == anu.record(room)["moves"][0]["dice"]
    assert "Bert" not in reads(anu, f"/x/{code}/")
    before = bert.get(f"/x/{code}/")
    assert "Anu" in before.text and "differently" not in before.text and "<table" not in before.text
    assert room not in before.text

    _, poor = attempt(bert, code, choose=worst_move)
    assert results(new(), code) == [
        {"name": "Anu", "total": good, "place": 1},
        {"name": "Bert", "total": poor, "place": 2},
    ]
    after = reads(bert, f"/x/{code}/")
    assert "You first chose differently in turn 1" in after and f"Total {poor} {good}" in after
    assert "Anu 1 : 0 you" in reads(bert, "/me/")


@pytest.mark.parametrize(
    "move",
    [
        {"action": "set_options", "hints": True},
        {"action": "add_bot", "level": "expert"},
        {"action": "add_seat"},
        {"action": "rematch"},
        {"action": "end_early"},
        {"action": "remove"},
        {"action": "claim"},
    ],
    ids=lambda move: move["action"],
)
def test_an_attempt_cannot_be_rearranged(new, move):
    device = new()
    room = code_in(device.post("/daily/play/"))
    me = device.me(room)["id"]
    assert device.send(room, player=me, **move).json()["code"] == "forbidden"
    assert device.get(f"/r/{room}/hint/").status_code == 403
    assert device.post(f"/r/{room}/seats/{me}/link/").status_code == 403


def test_it_closes_after_a_week_and_its_records_then_verify(new, time, settings):
    settings.KEEP_ROOMS_DAYS = 2
    anu, slow, late = new(), new(), new()
    code = code_in(anu.post("/challenges/"))
    room, _ = attempt(anu, code, "Anu")
    slow.post(f"/x/{code}/play/", {"name": "Slow"})
    time.passes(7 * DAY - 1)
    assert anu.record(room)["seed"] is None and anu.state(room)["seed"] is None
    time.passes(1)
    verify(late.record(room))
    assert late.post(f"/x/{code}/play/").status_code == 409
    assert late.join(room).status_code == 403

    attempt(slow, code)  # with the seed in the open
    assert [result["name"] for result in results(anu, code)] == ["Anu"]
    assert "Slow" not in reads(anu) + reads(anu, "/me/")
    time.passes(2 * DAY + 1)
    assert not (Room.objects.exists() or Challenge.objects.exists() or Deal.objects.exists())
    assert "Your best" in reads(anu, "/me/")


def test_todays_dice_count_the_others_and_name_nobody(new):
    anu, bert = new(), new()
    code = code_in(anu.get("/daily/"))
    _, good = attempt(anu, code, "Anu")
    room, poor = attempt(bert, code, "Bert", worst_move)
    assert code_in(bert.post("/daily/play/")) == room
    assert results(bert, code) == [{"name": "Bert", "total": poor, "place": 2}]
    assert results(new(), code) == []

    page = solved(bert, f"/x/{code}/?piece").text
    assert "Anu" not in page + reads(bert) + reads(bert, "/me/")
    assert "fewer points 0 as many 0 more points 1" in reads(bert, f"/x/{code}/")
    lines = re.search(r'id="lines".*?>(.*?)</p>', page)[1].split("<br>")
    assert re.fullmatch(rf"🎲 {poor} · 🤖 \d+", lines[1]) and lines[3].endswith("/daily/")
    assert re.fullmatch("[🟩🟨🟧]{13}", lines[2])
    assert "2 have played" in reads(new()) and f"You made {good}" in reads(anu)


def test_the_experts_total_is_what_following_the_coach_gives(new):
    def as_the_coach_says(state):
        [me] = state["players"]
        best = advise("classic", me["card"], me["dice"], me["rolls_left"])[0]
        if best.box:
            return {**own_move(state), "box": best.box}
        dice = me["dice"]
        held = [at for at, face in enumerate(dice) if dice[:at].count(face) < best.keep.count(face)]
        return {"action": "roll", "player": me["id"], "step": me["step"], "held": held}

    device = new()
    code = code_in(device.get("/daily/"))
    _, total = attempt(device, code, choose=as_the_coach_says)
    page = solved(device, f"/x/{code}/?piece").text
    assert f"🎲 {total} · 🤖 {total}<br>🟩🟩🟩" in page and "made the same choices" in page


def test_midnight_brings_new_dice_and_lets_a_game_be_finished(new, time):
    device = new()
    first = code_in(device.get("/daily/"))
    midnight = Challenge.objects.get().closes_at.astimezone()
    assert (midnight.hour, midnight.minute) == (0, 0)
    time.now = midnight - timedelta(seconds=1)
    room = code_in(device.post("/daily/play/"))
    time.passes(1)
    assert f"/r/{room}/" in device.get("/").text
    seed = play(room, [device])["seed"]
    assert device.record(room)["moves"][0]["dice"] == list(row(seed, 0, 0))
    assert code_in(device.get("/daily/")) != first
    assert (
        device.state(code_in(device.post("/daily/play/")))["commitment"]
        != (device.state(room)["commitment"])
    )


def test_a_new_phone_has_no_second_go(new):
    old, other, spare = new(), new(), new()
    code = code_in(old.post("/challenges/"))
    room = code_in(old.post(f"/x/{code}/play/", {"name": "Anu"}))
    attempt(other, code, "Anu")
    add_device(old, other)
    assert code_in(other.post(f"/x/{code}/play/")) == room and results(spare, code) == []
    assert old.get(f"/r/{room}/").headers["Location"] == f"/x/{code}/"
    play(room, [other])


@pytest.mark.parametrize(
    ("path", "form", "status"),
    [
        ("/challenges/", {"rules": "chess"}, 400),
        ("/daily/play/", {"name": "W" * 25}, 400),
        ("/x/BBBBBB/play/", {}, 404),
        ("/g/BBBBBB/play/", {}, 404),
        ("/groups/", {"room": "nowhere"}, 404),
        ("/turns/", {}, 400),
        ("/me/invitations/1/", {"accept": ""}, 409),
        ("/me/take/?key=", {}, 403),
        ("/rooms/", {"turn_seconds": "2"}, 400),
    ],
)
def test_bad_input_gets_a_clear_error(new, path, form, status):
    answer = new(language="et").post(path, form)
    assert answer.status_code == status and 'role="alert"' in answer.text


def test_setting_challenges_is_limited(new):
    device = new(limited=True)
    assert [device.post("/challenges/").status_code for _ in range(31)] == [302] * 30 + [429]
