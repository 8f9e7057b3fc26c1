"""Polls that are answered from memory, and sockets that come back."""

import pytest

from games.common.labels import SIGNS
from tests.support.device import Device, frame, own_move, table
from tests.support.nights import Night
from tests.support.server import eventually


class Polling:
    def __init__(self, device, page):
        self.device, self.path, self.version = device, f"{page}update.json", 0
        eventually(lambda: self.ask() and self.was_remembered)

    def ask(self, **more):
        answer = self.device.get(self.path, params={"version": self.version, **more})
        self.was_remembered = "set-cookie" not in answer.headers  # Django renews the cookie
        self.version = answer.raise_for_status().json()["version"]
        return answer.json()

    def next_update(self):
        return eventually(lambda: (found := self.ask())["type"] == "update" and found)


def test_a_move_comes_as_its_changes_alone_and_a_reaction_and_presence_too(server):
    code, [host, guest] = table(server.url, 2, pace="together")
    page = Polling(guest, f"/r/{code}/")
    before = page.version
    for _ in range(2):
        state = host.move(code, **own_move(host.state(code)))
    update = page.next_update()
    assert page.was_remembered and (update["since"], page.version) == (before, state["version"])
    assert "-total>" in update["html"] and 'id="live"' not in update["html"]

    host.move(code, action="react", player=state["you"][0], sign=next(iter(SIGNS)))
    eventually(lambda: page.ask()["reactions"])
    eventually(lambda: page.ask().get("away") == [])
    assert page.was_remembered


def test_a_page_that_must_be_sure_or_is_far_behind_is_answered_from_the_database(server):
    code, [device] = table(server.url, 1)
    page = Polling(device, f"/r/{code}/")
    assert page.ask(sure="on")["type"] == "beat" and not page.was_remembered
    for _ in range(10):
        state = device.move(code, **own_move(device.state(code)))
    assert "since" not in page.ask() and page.version == state["version"]


def test_a_pupil_is_not_sent_their_page_again_when_another_joins(server):
    night = Night(server.url)
    page = Polling(night.join("Liis"), night.page)
    console = Polling(night.host, f"{night.page}host/")
    night.join("Uku")
    assert page.next_update()["html"] == "" and page.was_remembered
    assert "Uku" in console.next_update()["html"]
    night.do("rounds/")
    assert night.table_of("Liis") in page.next_update()["html"]


def test_memory_opens_no_page_to_another_device(server):
    night = Night(server.url)
    console = Polling(night.host, f"{night.page}host/")
    asked = {"version": console.version}
    assert Device(server.url).get(console.path, params=asked).status_code == 403
    night.do("delete/")
    eventually(lambda: night.host.get(console.path, params=asked).status_code == 404)


@pytest.mark.parametrize("differs", [None, "version", "build"])
def test_a_socket_that_comes_back_gets_the_page_again_only_if_it_differs(server, differs):
    code, [device] = table(server.url, 1)
    with device.socket(f"/ws/r/{code}/?beats=on") as socket:
        shown = frame(socket) | {differs: 1}
    again = f"/ws/r/{code}/?beats=on&version={shown['version']}&build={shown['build']}"
    with device.socket(again) as socket:
        first = frame(socket, "update", "beat")
        assert first["type"] == ("update" if differs else "beat")
        device.move(code, **own_move(device.state(code)))
        assert frame(socket)["since"] == first["version"]
