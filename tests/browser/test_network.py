"""Sockets that are blocked, silent, lossy or cut, and a server that dies."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.phones import faces, lock, panel, roll, score
from tests.support.device import own_move, table


class Wire:
    """Stands between a page and its sockets, and lets through what `state` says."""

    def __init__(self, page, state="open"):
        self.state, self.delivered, self.ends = state, [], []
        page.route_web_socket("**/ws/**", self._connect)

    def _connect(self, end):
        if self.state == "blocked":
            end.close()
            return
        self.ends.append(end)
        server = end.connect_to_server()
        end.on_message(lambda message: self.state == "silent" or server.send(message))
        server.on_message(lambda message: self._deliver(end, message))

    def _deliver(self, end, message):
        if self.state == "drop one" and '"update"' in message:
            self.state = "open"
        elif self.state != "silent":
            self.delivered.append(message)
            end.send(message)

    def until_delivered(self, page, text):
        for _ in range(400):
            if any(text in message for message in self.delivered):
                return
            page.wait_for_timeout(100)
        raise AssertionError(f"the socket never carried {text}")


def wired(phones, code, device=None, state="open"):
    page = phones.new(device)
    wire = Wire(page, state)
    page.goto(f"/r/{code}/")
    if state == "open":
        wire.until_delivered(page, '"update"')
    return page, wire


def rolls(device, code):
    """Makes the next move from outside the page, and gives the dice as a page shows them."""
    device.move(code, **own_move(device.state(code)))
    return [*map(str, device.me(code)["dice"])]


def dice(page):
    return panel(page).locator(".die .face")


@pytest.mark.parametrize("state", ["blocked", "silent"])
def test_a_page_plays_over_http_and_goes_back_to_its_socket(phones, server, state):
    code, [device] = table(server.url, 1)
    page, wire = wired(phones, code, device, state)
    roll(page)
    score(page)
    expect(dice(page)).to_have_text(rolls(device, code))
    expect(page.locator("#offline span")).to_be_hidden()
    wire.state = "open"
    wire.until_delivered(page, '"beat"')
    page.route("**/moves/", lambda route: route.abort())
    page.route("**/update.json*", lambda route: route.abort())
    score(page)


def test_a_tap_into_a_socket_that_has_just_died_is_made_once(phones, server):
    code, [device] = table(server.url, 1)
    page, wire = wired(phones, code, device)
    wire.state = "silent"
    roll(page)
    assert device.me(code)["rolls_left"] == 2


def test_a_socket_that_is_only_late_is_kept_while_the_page_polls(phones, server):
    code, [device] = table(server.url, 1)
    page, wire = wired(phones, code, device)
    wire.state = "silent"
    with page.expect_request("**/update.json*"):
        pass
    wire.state = "open"
    wire.until_delivered(page, '"beat"')
    page.route("**/moves/", lambda route: route.abort())
    page.route("**/update.json*", lambda route: route.abort())
    roll(page)
    assert len(wire.ends) == 1


def test_who_is_away_is_the_sockets_to_say_once_it_is_back(phones, server):
    code, [host, guest] = table(server.url, 2)
    guest_id = guest.me(code)["id"]
    with guest.room_socket(code):
        page, wire = wired(phones, code, host)
        wire.until_delivered(page, '"beat"')
        mistaken = {"type": "beat", "version": 0, "away": [guest_id]}
        page.route("**/update.json*", lambda route: route.fulfill(json=mistaken))
        wire.state = "silent"
        expect(page.locator(".away").first).to_be_attached()
        wire.state = "open"
        expect(page.locator(".away")).to_have_count(0)
        assert len(wire.ends) == 1


def test_taps_that_a_late_socket_repeats_are_not_complained_of(phones, server):
    code, [device] = table(server.url, 1)
    page, wire = wired(phones, code, device)
    roll(page)
    stale = {"type": "error", "code": "stale", "message": "That move was already made."}
    rolls(device, code)
    for _ in range(2):
        wire.ends[0].send(json.dumps(stale))
    expect(dice(page)).to_have_text(rolls(device, code))
    assert "already made" not in page.locator("#toast").text_content()


def test_a_dropped_push_is_noticed_with_no_further_move(phones, server):
    code, [device] = table(server.url, 1)
    page, wire = wired(phones, code)
    page.route("**/update.json*", lambda route: route.abort())
    wire.state = "drop one"
    expect(dice(page)).to_have_text(rolls(device, code))
    assert len(wire.ends) == 1


def test_a_socket_closed_normally_is_opened_again(phones, server):
    code, [device] = table(server.url, 1)
    page, wire = wired(phones, code)
    page.route("**/update.json*", lambda route: route.abort())
    wire.ends[0].close(code=1000)
    expect(dice(page)).to_have_text(rolls(device, code))
    assert len(wire.ends) == 2


def test_a_tap_made_offline_never_lands_on_a_later_turn(phones, server):
    code, [device] = table(server.url, 1)
    page = phones.at(f"/r/{code}/", device)
    roll(page)
    page.context.set_offline(True)
    expect(page.locator("#offline span")).to_be_visible()
    page.locator("[value=roll]").tap()
    expect(page.locator("#toast")).to_contain_text("was not sent")
    rolls(device, code)  # scores, from another tab
    page.context.set_offline(False)
    expect(page.locator("#offline span")).to_be_hidden()
    expect(panel(page).locator(".f0")).to_have_count(5)
    page.wait_for_timeout(2500)  # past the page's own retry
    assert (device.me(code)["step"], device.me(code)["dice"]) == (2, [])


def test_open_pages_carry_on_with_the_same_dice_after_a_kill(own_phones, own_server):
    code, [device] = table(own_server.url, 1)
    page, watcher = own_phones.at(f"/r/{code}/", device), own_phones.at(f"/r/{code}/")
    roll(page)
    lock(page, 0, 2)
    expect(panel(watcher).locator(".die input:checked")).to_have_count(2)
    before = faces(page)
    own_server.kill()
    expect(page.locator("#offline span")).to_be_visible()
    own_server.start()
    expect(page.locator("#offline span")).to_be_hidden()
    assert faces(page) == before
    roll(page)
    assert faces(page)[0:3:2] == before[0:3:2]
    expect(dice(watcher)).to_have_text([*map(str, faces(page))])
