"""Real dice, by thumb."""

import re
from itertools import product

from playwright.sync_api import expect

from games.engine import pad
from games.engine.rules import BASES, CLASSIC
from tests.browser.phones import code_of
from tests.support.nights import Night

CARD = {box: pad.values(CLASSIC, box)[-1] for box in CLASSIC.boxes}
FITS = """[...document.querySelectorAll(".paper, .paper-card")]
    .every((it) => it.scrollHeight <= it.clientHeight && it.scrollWidth <= it.clientWidth)"""


def test_a_whole_game_on_one_phone_takes_two_taps_a_score(phones):
    page = phones.at("/now/", reduced_motion="reduce")
    page.fill("#name", "Liis")
    page.get_by_role("button", name="real dice").tap()
    page.get_by_label("Who else is at the table?").fill("Tõnu")
    page.get_by_role("button", name="Add").tap()
    expect(page.locator("#people > li")).to_have_count(2)
    page.get_by_role("button", name="Start the game").tap()
    page.wait_for_selector("#pad")
    television = phones.at(f"/r/{code_of(page)}/tv/", size=(1280, 720))
    liis, tonu = (player["id"] for player in phones.device_of(page).state(code_of(page))["players"])
    expect(page.locator(f"#cell-{tonu}-chance")).to_be_in_viewport(ratio=0.9)
    page.evaluate("window.taps = 0; addEventListener('pointerup', () => taps++)")

    for box, best in CARD.items():
        for player, points in [(liis, best), (tonu, pad.values(CLASSIC, box)[0])]:
            expect(page.locator("th.next")).to_have_id(f"column-{player}")
            page.tap(f"#cell-{player}-{box}")
            page.tap(f"#write-{box} [name=points][value='{points}']")
    for screen in (page, television):
        expect(screen.locator("h1")).to_have_text("Liis wins!")
    assert page.evaluate("taps") == 2 * 2 * 13
    # With 50 in Yahtzee, 30 in Chance can only be five sixes, which earn 100 more.
    expect(page.locator("#places .points")).to_have_text(["475", "5"])

    page.tap("#undo")
    expect(television.locator(".throws")).to_have_text("Taken back: Tõnu, Chance 5")
    page.locator("#on-the-table [data-faces]").tap()
    for face in "66651":
        page.tap(f"[data-face='{face}']")
    expect(page.locator(f"#cell-{tonu}-chance")).to_have_text("24")
    page.tap(f"#cell-{tonu}-chance")
    page.get_by_role("button", name="Score 24").tap()
    expect(page.locator("#places .points")).to_have_text(["475", "24"])


def test_thirty_totals_are_typed_with_digits_and_enter_alone(phones, server):
    night = Night(server.url)
    for number in range(30):
        night.do("present/", name=f"Pupil {number}")
    night.do("rounds/")
    page = phones.at(f"{night.page}totals/", night.host, size=(1024, 768))
    for typed, said in [("2120", "No card adds up"), ("21", "unusual")]:
        page.keyboard.type(f"{typed}\n")
        expect(page.locator("[role=alert]").first).to_contain_text(said)
    page.keyboard.type("\n" + "".join(f"{100 + number}\n" for number in range(29)))
    page.keyboard.press("Enter")
    page.wait_for_url("**/host/")
    assert all(table["finished"] for table in night.state()["tables"])
    rows = night.host.get(f"{night.page}results.csv").text.splitlines()[1:]
    assert sorted(int(row.split(",")[4]) for row in rows) == [21, *range(100, 129)]


def test_each_sheet_prints_on_one_page_with_nothing_cut_off(phones):
    for language in ("en", "et", "ru", "uk"):
        page = phones.new(locale=language)
        for rules, sheet in product(BASES, ("cards", "rules")):
            page.goto(f"/print/{sheet}/?rules={rules}")
            assert page.evaluate(FITS), (language, rules, sheet)
            assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1
