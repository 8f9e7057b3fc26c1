"""Against a real server: pushes, whole games, and moves that race."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from games.engine.record import verify
from tests.support.device import Device, frame, own_move, play_over_sockets, table, update_to
from tests.support.server import eventually
from tests.web.malformed import BAD_BODIES


def at_once(*calls):
    gate = Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: (gate.wait(), call())[1], calls))


@pytest.mark.parametrize(
    ("rules", "pace"), [("classic", "turns"), ("official", "together"), ("yatzy", "turns")]
)
def test_a_whole_game_with_a_watcher(server, rules, pace):
    code, devices = table(server.url, 3, rules=rules, pace=pace)
    with ExitStack() as stack:
        everyone = [*devices, Device(server.url)]
        state = play_over_sockets([stack.enter_context(d.room_socket(code)) for d in everyone])
    assert state == devices[0].state(code)
    verify(devices[0].record(code))


def test_browsers_get_html_in_their_own_language_and_then_only_what_changed(server):
    code, [player] = table(server.url, 1)
    watcher = Device(server.url, language="et")
    with player.socket(f"/ws/r/{code}/") as own, watcher.socket(f"/ws/r/{code}/") as watching:
        first, seen = frame(own), frame(watching)
        assert "Your turn" in first["html"] and "Veereta" in seen["html"]
        assert (first["host"], seen["host"], seen["you"]) == (True, False, [])
        own.send(json.dumps(own_move(player.state(code))))
        rolled, seen = frame(own), frame(watching)
    assert rolled["since"] == first["version"] == seen["version"] - 1
    assert len(json.dumps(rolled)) < 1500 and "Roll" not in seen["html"]
    assert f"s0-d4 class='face f{player.me(code)['dice'][4]}'" in seen["html"]
    assert "csrf" not in first["html"]


def test_a_refusal_goes_to_its_sender_alone(server):
    code, [player] = table(server.url, 1)
    roll = own_move(player.state(code))
    with player.room_socket(code) as own, Device(server.url).room_socket(code) as other:
        frame(own), frame(other)
        other.send(json.dumps(roll))
        assert frame(other)["code"] == "forbidden"
        own.send(json.dumps(roll))
        assert frame(own)["type"] == frame(other)["type"] == "update"


def test_malformed_frames_are_refused_and_the_socket_lives_on(server):
    code, [player] = table(server.url, 1)
    with player.room_socket(code) as socket:
        state = frame(socket)["state"]
        for body in BAD_BODIES:
            socket.send(body.decode(errors="replace"))
            socket.send(body)
            assert frame(socket)["code"] == frame(socket)["code"] == "malformed", body
        socket.send(json.dumps(own_move(state)))
        assert frame(socket)["version"] == state["version"] + 1


@pytest.mark.parametrize("origin", ["http://other.test", "http://127.0.0.1:1", "null"])
def test_a_socket_from_another_site_is_refused(server, origin):
    code, [player] = table(server.url, 1)
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
        player.room_socket(code, origin=origin)


def test_a_socket_with_no_origin_or_no_room_is_refused(server):
    code, [player] = table(server.url, 1)
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{server.port}/ws/r/{code}/", proxy=None)
    for path in ("/ws/r/BBBBBB/", "/ws/nothing/"):
        with pytest.raises(InvalidStatus, match="403"):
            player.socket(path)


def test_an_idle_socket_gets_heartbeats_with_the_version_if_it_asks(server):
    code, [player] = table(server.url, 1)
    with player.room_socket(code) as program, player.socket(f"/ws/r/{code}/?beats=on") as page:
        assert frame(page)["version"] == frame(page, "beat")["version"]
        with pytest.raises(TimeoutError):
            frame(program, "beat", seconds=0.5)


def test_one_move_from_two_tabs_and_by_http_at_once_is_made_once(server):
    code, [player] = table(server.url, 1)
    with player.room_socket(code) as one, player.room_socket(code) as other:
        for step in range(10):
            move = own_move(player.state(code))
            *_, answer = at_once(
                lambda move=move: one.send(json.dumps(move)),
                lambda move=move: other.send(json.dumps(move)),
                lambda move=move: player.send(code, **move),
            )
            assert answer.is_success or answer.json()["code"] == "stale"
            eventually(lambda step=step: player.me(code)["step"] == step + 1)
    assert len(player.record(code)["moves"]) == 10


def test_eight_moves_in_one_instant_are_all_kept_and_versions_never_go_back(server):
    code, devices = table(server.url, 8, pace="together")
    with devices[0].room_socket(code) as socket:
        versions = [frame(socket)["version"]]
        for _ in range(6):
            moves = [(device, own_move(device.state(code))) for device in devices]
            at_once(*(lambda d=device, m=move: d.move(code, **m) for device, move in moves))
        while versions[-1] < versions[0] + 48:
            versions.append(frame(socket)["version"])
    assert versions == sorted(set(versions))
    assert [len(player["card"]) for player in devices[0].state(code)["players"]] == [3] * 8


def test_a_crowd_joining_at_once_fills_exactly_eight_seats(server):
    host, crowd = Device(server.url), [Device(server.url) for _ in range(12)]
    code = host.create()
    answers = at_once(*(lambda device=device: device.join(code, "Mari") for device in crowd))
    assert sorted(answer.status_code for answer in answers) == [302] * 7 + [409] * 5
    assert len({player["name"] for player in host.state(code)["players"]}) == 8


def test_reactions_reach_the_room_and_are_limited(server):
    code, [host, guest] = table(server.url, 2)
    nudge = {"action": "react", "player": guest.me(code)["id"], "sign": "nudge"}
    with host.room_socket(code) as socket:
        version = update_to(socket, 0)["version"]
        answers = [guest.send(code, **nudge).status_code for _ in range(7)]
        assert frame(socket, "reaction")["sign"] == "nudge"
    assert answers[0] == 200 and 429 in answers and host.state(code)["version"] == version
