"""Screens at their fullest: eight players, the longest names, notices and banners."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import choose_best_box, lock, panel, roll, until
from tests.support.device import Device, play, table

SCROLLS = "(element) => element.scrollHeight > element.clientHeight + 1"
PLACES = "(all) => all.map((element) => element.getBoundingClientRect().toJSON())"


def full_table(phones, rules, **options):
    devices = [Device(phones.server.url) for _ in range(8)]
    code = devices[0].create(name="W" * 24, rules=rules, pace="together")
    for device in devices[1:]:
        device.join(code, "Anna-Maria Kuusk-Tammela")
    devices[0].move(code, action="set_options", hints=True, turn_seconds=600)
    devices[0].move(code, action="start")
    return phones.at(f"/r/{code}/", devices[0], **options)


def places_of(within, selector):
    places = within.locator(selector).evaluate_all(PLACES)
    assert all(place["width"] and place["height"] for place in places), selector
    return places


def assert_dice_and_buttons_in_view(page):
    controls = ".die, .actions button"
    for control in panel(page).locator(controls).all():
        expect(control).to_be_in_viewport(ratio=0.99)
    assert all(min(at["width"], at["height"]) >= 44 for at in places_of(panel(page), controls))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("locale", ["et-EE", "en-GB"])
@pytest.mark.parametrize("rules", ["classic", "yatzy"])
def test_at_360_by_640_all_fits_and_nothing_moves_under_a_thumb(phones, rules, locale):
    page = full_table(phones, rules, locale=locale)
    controls = ".box, .die, .actions button"
    places = places_of(panel(page), controls)
    roll(page)
    lock(page, 0)
    choose_best_box(page)
    assert places_of(panel(page), controls) == places
    assert min(place["height"] for place in places) >= 44
    assert_dice_and_buttons_in_view(page)
    assert not page.locator("html").evaluate(SCROLLS)
    assert not panel(page).locator(".scorecard").evaluate(SCROLLS)


@pytest.mark.parametrize(
    ("size", "text"),
    [((320, 480), "100%"), ((568, 320), "100%"), ((844, 390), "100%"), ((360, 640), "200%")],
)
def test_with_less_room_the_dice_and_buttons_stay_in_view(phones, size, text):
    page = full_table(phones, "yatzy", size=size, locale="et-EE")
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


def overlap(a, b):
    return all(
        min(a[start] + a[size], b[start] + b[size]) - max(a[start], b[start]) > 0.5
        for start, size in (("x", "width"), ("y", "height"))
    )


BROKEN_WORDS = """() => {
    const broken = [], range = new Range();
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest(".link, code, .key, .unseen")) continue;
        for (const word of text.data.matchAll(/\\p{L}{2,}/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map((box) => box.top));
            if (lines.size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""
SPILLS = "(labels) => labels.filter((l) => l.scrollWidth > l.clientWidth).map((l) => l.textContent)"


@pytest.mark.parametrize("locale", ["et-EE", "en-GB", "ru-RU", "uk-UA"])
def test_on_the_smallest_screens_labels_are_whole_and_no_lock_hides_a_pip(phones, locale):
    page = full_table(phones, "yatzy", locale=locale)
    roll(page)
    for width, height in ((568, 320), (320, 480), (667, 375), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        assert not page.evaluate(BROKEN_WORDS)
        assert not panel(page).locator(".box span").evaluate_all(SPILLS)
        face, square = (places_of(page, f".own .die {part}")[0] for part in (".face", ".lock"))
        lowest_pip_ends = 0.85 * (1 - 0.22) + 0.22
        assert square["y"] >= face["y"] + face["height"] * lowest_pip_ends


def test_boxes_out_of_sight_are_counted_at_the_cards_edge(phones):
    page = full_table(phones, "yatzy", size=(320, 568))
    frame, chance = panel(page).locator(".frame"), panel(page).locator(".box b").last
    cue = "(frame, edge) => getComputedStyle(frame, edge).content"
    assert frame.evaluate(cue, "::before") == "none"
    assert frame.evaluate(cue, "::after") == '"▼ 2"'
    box = frame.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] * 0.76, box["y"] + box["height"] - 6)
    expect(chance).to_be_in_viewport(ratio=0.99)
    until(page, lambda: frame.evaluate(cue, "::after") == "none")
    assert frame.evaluate(cue, "::before") == '"▲ 2"'


@pytest.mark.parametrize("size", [(360, 640), (568, 320)])
def test_banners_and_the_hint_cover_nothing_and_move_no_die(phones, server, size):
    code, [host, guest] = table(server.url, 2, pace="together")
    host.move(code, action="set_options", hints=True, turn_seconds=600)
    page = phones.at(f"/r/{code}/", host, size=size, locale="et-EE")
    roll(page)
    fixed = ".head .bar, .chip, .own .die, .own .actions button"
    places = places_of(page, fixed)

    def assert_clear_of_the_game(banners):
        assert places_of(page, fixed) == places
        game = places + places_of(page, ".own .countdown")
        [card] = places_of(page, ".own .scorecard")
        boxes = {**card, "height": card["height"] - 4}
        for banner in page.locator(banners).all():
            expect(banner).to_be_in_viewport(ratio=0.99)
            covered = banner.bounding_box()
            assert not [place for place in [*game, boxes] if overlap(covered, place)]

    with guest.room_socket(code):
        page.tap("[data-hint]")
        expect(page.locator("#hint-body a")).to_be_visible(timeout=120_000)
        assert_clear_of_the_game("#hint")
        page.tap("[data-hide-hint]")

        for name in ("Anna-Liisa", "Uku"):
            Device(server.url).join(code, name)
        expect(page.locator(".notice:visible")).to_have_count(2)
        host.move(code, action="pause")
        expect(page.locator(".notice:visible")).to_have_count(3)
        assert_clear_of_the_game(".notice:visible")

        page.context.set_offline(True)
        expect(page.locator("#offline span")).to_be_visible()
        page.locator(".notice:visible button").last.tap()
        expect(page.locator("#toast")).not_to_be_empty()
        assert_clear_of_the_game("#toast, #offline span")


def test_the_hint_follows_the_dice(phones):
    page = full_table(phones, "classic")
    page.tap("[data-hint]")
    expect(page.locator("#hint")).to_contain_text("nothing to choose", timeout=120_000)
    for _ in range(3):
        roll(page)
    expect(page.locator("#hint")).to_contain_text("“")
    page.tap("[data-hide-hint]")
    expect(page.locator("#hint")).to_be_hidden()


def test_an_error_on_a_live_page_lies_above_the_top_bar(phones, server):
    code = Device(server.url).create()
    page = phones.at(f"/r/{code}/")
    page.locator("#join-name").evaluate("(field) => (field.value = 'W'.repeat(40))")
    page.tap("#join button")
    error = page.locator("[role=alert]").bounding_box()
    bar = page.locator("main .bar").bounding_box()
    assert error["y"] + error["height"] <= bar["y"]


LONG_NAMES = ["Kivisildnik-Tammemägi", "Wolfeschlegelsteinhausen", "Wolfgang Konstantinovitš"]


def test_long_names_never_break_in_mid_word(phones, server):
    teacher = Device(server.url)
    club = teacher.post("/clubs/", {"name": "Maletajamatemaatikaring"}).headers["Location"]
    night = teacher.post(f"{club}nights/").headers["Location"].removesuffix("host/")
    pupils = [Device(server.url) for _ in LONG_NAMES]
    for pupil, name in zip(pupils, LONG_NAMES, strict=True):
        pupil.post(f"{night}join/", {"name": name})
    phone = phones.new(pupils[1], size=(320, 568))
    laptop = phones.new(teacher, size=(320, 568))
    projector = phones.new(teacher, size=(1024, 768))

    def assert_whole(page, *paths):
        for path in paths:
            page.goto(path)
            page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
            assert "Wolf" in page.inner_text("body"), path
            assert not page.evaluate(BROKEN_WORDS), path
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path

    assert_whole(phone, night)
    assert_whole(projector, f"{night}screen/")
    teacher.post(f"{night}rounds/")
    code = pupils[0].get(f"{night}state.json").json()["your_table"]
    phone.wait_for_url(f"**/r/{code}/")  # It goes there by itself.
    assert_whole(phone, f"/r/{code}/")
    assert_whole(laptop, f"{night}host/", club)
    play(code, pupils)
    assert_whole(laptop, f"/r/{code}/", f"{night}results/", f"{club}season/")
    laptop.goto(f"{night}host/")
    laptop.locator("#controls [value=end_night]").tap()
    laptop.locator("#controls a.primary").wait_for()
    assert_whole(projector, f"{night}screen/")
    phone.wait_for_url(f"**{night}")
    assert_whole(phone, night)


LINES_OF = """(link, code) => {
    const text = [...link.childNodes].find((node) => node.data?.includes(code));
    const range = new Range();
    range.setStart(text, text.data.indexOf(code));
    range.setEnd(text, text.data.indexOf(code) + code.length);
    return new Set([...range.getClientRects()].map((box) => box.top)).size;
}"""


def test_a_links_code_is_on_one_line_and_the_link_is_copied_whole(phones):
    host = Device(phones.server.url)
    code = host.create(name="Anu")
    page = phones.at(f"/r/{code}/", host)
    link = page.locator(".link").first
    for width in range(320, 420, 10):
        page.set_viewport_size({"width": width, "height": 640})
        assert link.evaluate(LINES_OF, code) == 1, width
    link.click()
    assert page.evaluate("String(getSelection())").strip() == f"{phones.url}/r/{code}/"


def test_with_large_text_the_bots_names_stay_on_their_buttons(phones):
    page = phones.at("/", locale="uk-UA")
    page.tap("#play-now")
    bots = page.locator(".ways [name=level]")
    expect(bots).to_have_count(3)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert not bots.evaluate_all(SPILLS)


ROOM_AFTER_AWAY = """(chips) => chips.map((chip) => {
    chip.classList.add("away");
    chip.querySelector("b").firstChild.data = "288";
    const word = chip.querySelector(".if-away");
    return chip.getBoundingClientRect().right - word.getBoundingClientRect().right;
})"""


@pytest.mark.parametrize("locale", ["et-EE", "ru-RU", "uk-UA"])
def test_away_fits_beside_a_large_total_and_a_heading_beside_its_stars(phones, server, locale):
    code, devices = table(server.url, 3, pace="together")
    page = phones.at(f"/r/{code}/", devices[0], locale=locale)
    assert min(page.locator(".chip").evaluate_all(ROOM_AFTER_AWAY)) >= 0
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto("/learn/throws/6/")
    assert not page.locator("h1").evaluate_all(SPILLS)
