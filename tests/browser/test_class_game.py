"""The projector, the console and two phones through a class game's moments, and a question."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import faces, lock, panel
from tests.support.nights import Night
from tests.support.server import eventually

ON_THE_SCREEN = """[...document.querySelectorAll(".stage > *, .side > *, .bars b, .rows span")]
    .filter((part) => !part.getAnimations().length)
    .map((part) => [part.getBoundingClientRect(), part.closest(".stage, .side")])
    .every(([box, side]) => box.bottom <= innerHeight + 1
        && box.right <= side.getBoundingClientRect().right + 1)"""


@pytest.mark.parametrize(("size", "language"), [((1024, 768), "et"), ((1920, 1080), "en")])
def test_a_turn_and_a_question(phones, server, size, language):
    night = Night(server.url)
    eventually(lambda: night.host.get("/position/").status_code == 200, 180, 0.2)
    still = {"reduced_motion": "reduce"}
    anu, bert = (phones.at(night.page, night.join(name), **still) for name in ("Anu", "Bert"))
    bert.route_web_socket("**/ws/r/**", lambda socket: socket.close())  # it has to poll
    screen = phones.at(f"{night.page}screen/", night.host, size=size, locale=language, **still)
    console = phones.at(f"{night.page}host/", night.host, **still)

    def projector_shows(selector):
        screen.wait_for_selector(selector)
        assert screen.evaluate(ON_THE_SCREEN), selector

    console.get_by_role("link", name="Settings").tap()
    console.select_option("[name=dice]", "same")
    console.get_by_role("link", name="Close").tap()
    console.get_by_role("button", name="Start round 1").tap()
    console.get_by_role("button", name="Stop at the class’s choices").tap()
    for page in (anu, bert):
        page.wait_for_selector("#game.yours")
    first = faces(anu)
    lock(anu, 0, 1)
    panel(anu).locator("[value=roll]").tap()
    projector_shows("#chosen progress[value='1']")
    expect(panel(anu).locator("[name=held]:checked")).to_have_count(2)
    panel(bert).locator("[value=chance]").tap()
    panel(bert).locator("[value=score]").tap()
    projector_shows("#coach")
    expect(bert.locator(".verdict")).to_contain_text("First roll:")

    expect(console.locator("#class")).to_contain_text("What did we keep?")
    console.get_by_role("button", name="Go on now").tap()
    projector_shows("#rows li:nth-child(2)")
    row = screen.locator(".newest .faces").get_attribute("aria-label").split()
    expect(panel(anu).locator(".die .face")).to_have_text([*map(str, first[:2]), *row[:3]])
    panel(anu).locator("[value=ones]").tap()
    panel(anu).locator("[value=score]").tap()
    projector_shows("[data-runner]")

    console.get_by_role("button", name="End the round").tap()
    console.get_by_role("link", name="Put a question to the class").tap()
    console.get_by_role("button", name="2 2 5 5 6").tap()
    projector_shows("#options")
    anu.wait_for_url(f"**{night.page}")  # It goes there by itself.
    anu.locator("#ballot button").last.tap()
    expect(console.locator("#controls")).to_contain_text("1 of 2 has voted")
    console.get_by_role("button", name="Show the answer").tap()
    projector_shows("#votes")
    console.get_by_role("button", name="Roll it 1,000 times").tap()
    projector_shows("#trials")
    console.get_by_role("button", name="show the podium").tap()
    projector_shows("#awards b")
