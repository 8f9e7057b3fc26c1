"""A class on one address, against a real server that is restarted between the rounds."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from games.engine.record import verify
from tests.support.device import Device, frame, play
from tests.support.server import eventually

MAX_FRAME_BYTES = 64 * 1024


def open_night(teacher):
    club = teacher.post("/clubs/", {"name": "7a"}).headers["Location"]
    return teacher.post(f"{club}nights/").headers["Location"].removesuffix("host/")


def test_31_devices_play_two_rounds_with_one_late_one_leaving_and_a_restart(own_server):
    teacher = Device(own_server.url)
    night = open_night(teacher)
    pupils = {f"Pupil {number}": Device(own_server.url) for number in range(32)}
    *punctual, late = pupils

    def state(device=teacher):
        return device.get(f"{night}state.json").raise_for_status().json()

    def join(name):
        assert pupils[name].post(f"{night}join/", {"name": name}).is_redirect

    def tables():
        seated = {}
        for pupil in pupils.values():
            seated.setdefault(state(pupil)["your_table"], []).append(pupil)
        return seated

    with ThreadPoolExecutor(31) as threads, ExitStack() as sockets:
        list(threads.map(join, punctual))
        phones = [sockets.enter_context(pupils[name].socket(f"/ws{night}")) for name in punctual]
        assert teacher.post(f"{night}rounds/").is_redirect
        for name, phone in zip(punctual, phones, strict=True):
            while f"/r/{state(pupils[name])['your_table']}/" not in frame(phone)["html"]:
                pass
        join(late)
        assert pupils[late].post(f"{night}sit/").is_redirect
        first = tables()
        assert sorted(map(len, first.values())) == [4] * 8
        list(threads.map(play, first, first.values()))

        between = state()
        own_server.restart()
        assert state() == between

        assert pupils.pop("Pupil 0").post(f"{night}leave/").is_redirect
        assert teacher.post(f"{night}rounds/").is_redirect
        second = tables()
        assert sorted(map(len, second.values())) == [3] + [4] * 7
        list(threads.map(play, second, second.values()))

    eventually(lambda: all(table["finished"] for table in state()["tables"]))
    points = {row["name"]: row["points"] for row in state()["standings"]}
    assert len(points) == 32 and sum(points.values()) == pytest.approx(2.5 * (32 + 31))
    assert {"name": "Pupil 0", "points": points["Pupil 0"]}.items() <= next(
        row for row in between["standings"] if row["name"] == "Pupil 0"
    ).items()
    for code in [*first, *second]:
        verify(teacher.record(code))
    assert "Traceback" not in own_server.log()


def test_only_the_host_gets_the_consoles_and_the_projectors_sockets(server):
    teacher, pupil = Device(server.url), Device(server.url)
    night = open_night(teacher)
    pupil.post(f"{night}join/", {"name": "Anu"})
    for view in ("host/", "screen/"):
        with teacher.socket(f"/ws{night}{view}") as socket:
            assert "Anu" in frame(socket)["html"]
        with pytest.raises(InvalidStatus, match="403"):
            pupil.socket(f"/ws{night}{view}?key=guess")


def test_a_big_nights_console_comes_over_its_socket(server):
    teacher, pupil = Device(server.url), Device(server.url)
    night = open_night(teacher)
    for number in range(80):
        pupil.http.cookies.delete("device")
        pupil.post(f"{night}join/", {"name": f"Pupil {number}"})
    with teacher.socket(f"/ws{night}host/") as socket:
        html = frame(socket)["html"]
    assert "80 players have joined" in html and len(html) > MAX_FRAME_BYTES


def test_a_join_sends_nothing_to_the_pupils_who_are_waiting(server):
    teacher, waiting, choosing = (Device(server.url) for _ in range(3))
    night = open_night(teacher)
    waiting.post(f"{night}join/", {"name": "Anu"})
    with ExitStack() as sockets:
        phones = [sockets.enter_context(d.socket(f"/ws{night}")) for d in (waiting, choosing)]
        console = sockets.enter_context(teacher.socket(f"/ws{night}host/"))
        for phone in phones:
            frame(phone)
        for number in range(3):
            Device(server.url).post(f"{night}join/", {"name": f"Pupil {number}"})
        while "4 players have joined" not in frame(console)["html"]:
            pass
        teacher.post(f"{night}change/", {"action": "end_night"})
        for phone in phones:
            assert "The night is over" in frame(phone, "update", "presence")["html"]
