"""Phones and laptops as they are: old, darkened, or with another keyboard."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.phones import (
    MOTION,
    code_of,
    lock,
    panel,
    play_with_friends,
    rig,
    roll,
    score,
    settle,
    step,
    until,
)
from tests.support.device import Device, play, table

# What Safari 15.0 lacks. Its style sheets lose each rule and declaration that it cannot read.
AS_IOS_15 = """
delete HTMLFormElement.prototype.requestSubmit;
delete SubmitEvent.prototype.submitter;
delete HTMLElement.prototype.inert;
for (const name of ["at", "findLast", "findLastIndex", "toSorted"]) delete Array.prototype[name];
for (const name of ["wakeLock", "userActivation", "vibrate"]) delete Navigator.prototype[name];
delete window.structuredClone;
delete Object.hasOwn;
delete AbortSignal.timeout;
"""
UNKNOWN_TO_IOS_15 = (":has(", ":focus-visible", "@container", "container-type", "dvh", "anywhere")


def with_old_styles(route):
    css = route.fetch(url=route.request.url.replace("laptop.test", "127.0.0.1")).text()
    for feature in UNKNOWN_TO_IOS_15:
        css = css.replace(feature, f"{feature[0]}unknown{feature[1:]}")
    route.fulfill(body=css, content_type="text/css")


def test_a_game_is_played_without_what_ios_15_lacks(phones):
    page = phones.new(**MOTION)
    page.add_init_script(AS_IOS_15)
    page.route("**/*.css", with_old_styles)
    page.goto("/")
    play_with_friends(page)
    page.tap("#which-game > summary")
    page.check("[name=rules][value=yatzy]")
    page.tap("#more > summary")
    page.get_by_role("button", name="Easy bot").tap()
    expect(page.locator("#people > li")).to_have_count(2)
    page.tap("#more > summary")
    page.select_option("[name=pace]", "together")
    page.get_by_role("button", name="Start the game").tap()
    roll(page)
    lock(page, 0)
    roll(page)
    expect(panel(page).locator("[value=score]")).to_be_in_viewport(ratio=0.99)
    score(page)
    page.get_by_role("link", name="Menu").tap()
    expect(page.locator("#game")).to_be_hidden()
    page.get_by_role("button", name="End early").tap()
    page.wait_for_selector("#ending, #result")
    device = phones.device_of(page)
    assert play(code_of(page), [device])["rules"] == "yatzy"
    page.get_by_role("button", name="Play again").tap()
    roll(page)
    assert device.state(code_of(page))["game"] == 2


def greys(element):
    return Image.open(io.BytesIO(element.screenshot())).convert("L")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_forced_dark_mode_leaves_pips_and_the_qr_code_dark_on_light(phones, server, scheme):
    device = Device(server.url)
    code = device.create()
    page = phones.at(f"/r/{code}/", device, color_scheme=scheme)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    qr = greys(page.locator("#invite .qr"))
    assert qr.getpixel((qr.width // 2, 3)) > 200
    assert 0.2 < sum(qr.histogram()[:60]) / (qr.width * qr.height) < 0.6

    device.move(code, action="start")
    rig(server, code, device.me(code), [1, 1, 1, 3, 5])
    roll(page)
    lock(page, 0)
    for face in page.locator(".die .f1").all():
        die = greys(face)
        pip, beside_it = (die.getpixel((die.width // part, die.height // 2)) for part in (2, 5))
        assert pip < 60 < 200 < beside_it


@pytest.mark.parametrize(
    ("r", "s", "digits"),
    [("к", "ы", "12345"), ("r", "s", "&é\"'(")],
    ids=["Russian", "French"],
)
def test_the_keys_work_on_other_layouts(phones, server, r, s, digits):
    code, [device] = table(server.url, 1)
    rig(server, code, device.me(code), (1, 1, 1, 2, 4))  # or Ones might be asked about as a slip
    page = phones.at(f"/r/{code}/", device, has_touch=False)
    devtools = page.context.new_cdp_session(page)

    def press(key, place):
        devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": place})

    press(r, "KeyR")
    until(page, lambda: step(page) == 1)
    for number, key in enumerate(digits, start=1):
        press(key, f"Digit{number}")
        expect(page.locator(".die input:checked")).to_have_count(number)
    page.keyboard.press("ArrowDown")
    press(s, "KeyS")
    assert list(until(page, lambda: device.me(code)["card"])) == ["ones"]


def test_a_letter_is_taken_as_typed_where_the_layout_has_it_elsewhere(phones, server):
    code, [device] = table(server.url, 1)
    rig(server, code, device.me(code), (1, 1, 1, 2, 4))  # or Ones might be asked about as a slip
    page = phones.at(f"/r/{code}/", device, has_touch=False)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "r", "code": "KeyO"})
    settle(page)
    expect(panel(page).locator("[name=step]")).to_have_value("1")


COUNT_IDLE_WRITES = """() => {
    window.writes = { same: 0, all: 0 };
    const isSame = ({ target, attributeName, oldValue, removedNodes }) => attributeName
        ? target.getAttribute(attributeName) === oldValue
        : target.textContent === removedNodes[0]?.textContent;
    new MutationObserver((changes) => {
        writes.all += changes.length;
        writes.same += changes.filter(isSame).length;
    }).observe(document, { subtree: true, attributeOldValue: true, childList: true });
}"""


def test_a_waiting_page_redraws_only_what_changes(phones, server):
    code, [device] = table(server.url, 1)
    device.move(code, action="set_options", turn_seconds=300)
    page = phones.at(f"/r/{code}/", device)
    expect(page.locator(".countdown:visible")).to_contain_text("4:")
    page.evaluate(COUNT_IDLE_WRITES)
    until(page, lambda: page.evaluate("writes.all") >= 2)  # its countdown
    assert page.evaluate("writes.same") == 0
