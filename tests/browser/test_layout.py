"""The game's screen at its fullest: eight players with the longest names."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import choose_best_box, lock, panel, roll
from tests.support.device import Device

SCROLLS = "(element) => element.scrollHeight > element.clientHeight + 1"


def full_table(phones, rules, **options):
    devices = [Device(phones.server.url) for _ in range(8)]
    code = devices[0].create(name="W" * 24, rules=rules, pace="together")
    for device in devices[1:]:
        device.join(code, "Anna-Maria Kuusk-Tammela")
    devices[0].move(code, action="set_options", hints=True, turn_seconds=600)
    devices[0].move(code, action="start")
    return phones.at(f"/r/{code}/", devices[0], **options)


def assert_dice_and_buttons_in_view(page):
    for control in panel(page).locator(".die, .actions button").all():
        expect(control).to_be_in_viewport(ratio=0.99)
        assert min(control.bounding_box()[side] for side in ("width", "height")) >= 44
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("locale", ["et-EE", "en-GB"])
@pytest.mark.parametrize("rules", ["classic", "yatzy"])
def test_at_360_by_640_all_fits_and_nothing_moves_under_a_thumb(phones, rules, locale):
    page = full_table(phones, rules, locale=locale, reduced_motion="reduce")
    controls = panel(page).locator(".box, .die, .actions button")
    places = [control.bounding_box() for control in controls.all()]
    roll(page)
    lock(page, 0)
    choose_best_box(page)
    assert [control.bounding_box() for control in controls.all()] == places
    assert min(place["height"] for place in places) >= 44
    assert_dice_and_buttons_in_view(page)
    assert not page.locator("html").evaluate(SCROLLS)
    assert not panel(page).locator(".scorecard").evaluate(SCROLLS)


@pytest.mark.parametrize(
    ("size", "text"),
    [((320, 480), "100%"), ((568, 320), "100%"), ((844, 390), "100%"), ((360, 640), "200%")],
)
def test_with_less_room_the_dice_and_buttons_stay_in_view(phones, size, text):
    page = full_table(phones, "yatzy", size=size, locale="et-EE", reduced_motion="reduce")
    page.evaluate("(size) => (document.documentElement.style.fontSize = size)", text)
    roll(page)
    assert_dice_and_buttons_in_view(page)
    panel(page).locator("[name=box]").last.tap()
    assert_dice_and_buttons_in_view(page)


def test_a_wide_screen_shows_every_column_and_a_phone_has_them_one_tap_away(phones):
    page = full_table(phones, "yatzy", size=(1366, 768))
    columns = page.locator("#table thead bdi")
    expect(columns).to_have_count(8)
    for column in columns.all():
        expect(column).to_be_in_viewport()
    page.set_viewport_size({"width": 360, "height": 640})
    expect(columns.first).to_be_hidden()
    page.get_by_role("link", name="Table").tap()
    expect(columns.first).to_be_visible()
