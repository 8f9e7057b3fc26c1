"""Choosing the rules with a thumb."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.phones import code_of, play_with_friends
from tests.browser.test_score_pad import FITS
from tests.support.messages import LONGEST


def test_a_host_taps_a_named_game_and_then_makes_their_own(phones):
    page = phones.at("/")
    play_with_friends(page)
    page.tap("#which-game > summary")
    page.get_by_role("radio", name="For beginners").check()
    own = page.get_by_role("link", name="Our own rules")
    expect(page.locator("a[href*='card%3Dupper']", has_text="Our own rules")).to_be_visible()
    own.click()
    expect(page.locator("#average")).to_contain_text("72.0")
    page.get_by_label("Rolls in a turn").select_option("4")
    expect(page.locator("#outcome")).to_contain_text("A turn has 4 rolls.")
    expect(page.locator("#average")).to_contain_text("Best play averages")
    expect(page.locator("#average")).not_to_contain_text("72.0")
    page.get_by_role("button", name="Use these rules").click()
    expect(page.locator("#which-game > summary")).to_contain_text("4 rolls")
    assert phones.device_of(page).state(code_of(page))["rules"] == "classic,card=upper,throws=4"


def test_the_wordiest_rules_print_on_one_page(phones):
    sums = "throws=4,bonus=100,target=84,full_house=sum,small_straight=sum,large_straight=sum"
    for rules in (f"official,{sums},extra=99,yahtzee=100", f"yatzy,order=down,{sums},yahtzee=100"):
        for sheet in ("cards", "rules"):
            page = phones.at(f"/print/{sheet}/?rules={quote(rules)}", locale=LONGEST)
            assert page.evaluate(FITS), (rules, sheet)
