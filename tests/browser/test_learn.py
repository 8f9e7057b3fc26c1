"""Learning by tapping, as a newcomer and as a pupil who is waiting."""

from playwright.sync_api import expect

from tests.browser.phones import rig, roll
from tests.browser.tour import staged_throws
from tests.support.device import Device, table


def test_a_waiting_pupil_learns_plays_a_first_game_and_is_called_back_from_it(phones, server):
    teacher, pupils = Device(server.url), [Device(server.url) for _ in range(2)]
    club = teacher.post("/clubs/").headers["Location"]
    night = teacher.post(f"{club}nights/").headers["Location"].removesuffix("host/")
    for pupil, name in zip(pupils, ("Anu", "Bert"), strict=True):
        pupil.post(f"{night}join/", {"name": name})
    anu, bert = (phones.at(night, pupil) for pupil in pupils)
    for page in (anu, bert):
        page.get_by_role("link", name="Learn").tap()
        with page.expect_response("**/follow.json"):
            page.get_by_role("link", name="How to play").tap()
    for name, _ in staged_throws(anu):
        assert anu.evaluate("document.documentElement.scrollHeight") <= 640, name
    anu.get_by_role("button", name="Play my first game").tap()
    expect(anu.locator(".panel.own .box")).to_have_count(6)
    with anu.expect_response("**/follow.json"):
        pass
    teacher.post(f"{night}rounds/")
    for page in (anu, bert):
        page.wait_for_selector("[data-club] #game")


def test_throwing_points_away_is_asked_about_once(phones, server):
    code, [device] = table(server.url, 1)
    rig(server, code, device.me(code), [1, 2, 3, 4, 4])
    page = phones.at(f"/r/{code}/", device)
    roll(page)
    expect(page.locator(".own .tip")).to_be_visible()
    page.tap("[value=yahtzee]")
    page.tap("[value=score]")
    expect(page.locator(".sure")).to_have_text("“Small straight” gives 30. Sure?")
    expect(page.locator(".own .tip")).to_be_hidden()  # or its top would show above the question
    assert not device.me(code)["card"]
    page.tap("[value=score]")
    expect(page.locator(".sure")).to_be_hidden()
    assert device.me(code)["card"] == {"yahtzee": 0}
