"""Two friends over three days."""

from datetime import datetime, timedelta

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.phones import Phones, code_of, play_with_friends, roll, score, shown_link
from tests.support.device import play, table
from tests.support.history import code_in, invite, worst_move
from tests.support.travelling import TravellingServer

STILL = {"reduced_motion": "reduce"}


@pytest.fixture
def travelling(browser, tmp_path):
    with TravellingServer(tmp_path / "data") as server, Phones(browser, server) as phones:
        yield phones
    assert "Traceback" not in server.log()


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).tap()


def finish(phones, page, **how):
    page.wait_for_selector("#game")
    total = play(code_of(page), [phones.device_of(page)], **how)["players"][0]["total"]
    page.wait_for_selector("#result")
    return total


def test_two_friends_over_three_days(travelling):
    phones, travel_to = travelling, travelling.server.travel_to
    noon = datetime.now().astimezone().replace(hour=12, minute=0) + timedelta(days=1)

    travel_to(noon)  # a game
    tonu = phones.at("/", **STILL)
    play_with_friends(tonu, "Tõnu")
    liis = phones.at(tonu.url, **STILL)
    liis.fill("#join-name", "Liis")
    tap(liis, "Join the game")
    expect(tonu.locator("#people")).to_contain_text("Liis")
    tap(tonu, "Start the game")
    tonu.wait_for_selector("#game")
    state = play(code_of(tonu), [phones.device_of(tonu), phones.device_of(liis)])
    totals = {player["name"]: player["total"] for player in state["players"]}
    hers, his = int(totals["Liis"] > totals["Tõnu"]), int(totals["Liis"] < totals["Tõnu"])
    expect(tonu.locator("#rivals")).to_have_text(f"All time: Liis {hers} : {his} you")
    with tonu.expect_download() as saved:
        tap(tonu, "Share")
    picture = Image.open(saved.value.path()).convert("RGB")
    assert picture.width == 1080 and picture.getpixel((1000, 900)) == (0xFB, 0xF7, 0xEE)

    travel_to(noon + timedelta(days=1))  # a whole card each
    tonu.goto("/")
    expect(tonu.locator("h1")).to_have_text("Hi, Tõnu")
    tonu.tap("#take-turns")
    tonu.get_by_role("button", name="A whole card each").tap()
    tonu.get_by_role("button", name="Liis Invite").tap()
    expect(tonu.locator("#friends-to-invite")).to_contain_text("invitation sent")
    tap(tonu, "Play")
    to_beat = finish(phones, tonu, choose=worst_move)
    tap(tonu, "Compare with friends", "link")
    challenge = shown_link(tonu)
    liis.goto("/")
    tap(liis, "Yes")
    assert finish(phones, liis) > to_beat
    tap(liis, "Compare with friends", "link")
    expect(liis.locator("#parting")).to_contain_text("You first chose differently in turn 1")

    travel_to(noon + timedelta(days=1, hours=11, minutes=55))  # today's dice, over midnight
    liis.goto("/")
    tap(liis, "Play")
    liis.wait_for_selector("#game")
    score(liis)
    travel_to(noon + timedelta(days=1, hours=12, minutes=5))
    total = finish(phones, liis)
    tap(liis, "See how you stand", "link")
    expect(liis.locator("#lines")).to_contain_text(f"🎲 {total} · 🤖", timeout=120_000)
    tap(liis, "Share")
    expect(liis.locator("#toast")).to_contain_text("Copied")
    liis.goto("/")
    tap(liis, "Play")
    expect(liis.locator(".progress")).to_contain_text("0/13")
    todays = liis.url

    liis.goto("/me/")  # a new phone
    tap(liis, "Add a device")
    phone = phones.at(shown_link(liis), **STILL)
    tap(phone, "Carry on here")
    expect(liis.locator("h1")).to_have_text("Your games")  # the old one is still hers
    expect(phone.locator("h1")).to_have_text("Hi, Liis")
    tap(phone, "Carry on")
    phone.wait_for_url(todays)

    tonu.goto("/me/")  # forget me
    expect(tonu.locator("#friends")).to_contain_text(f"Liis {hers + 1} : {his} you")
    phone.goto("/me/")
    tap(phone, "Forget me")
    expect(phone.locator("h1")).to_have_text("Welcome!")
    for path in ("/", "/me/", challenge):
        tonu.goto(path)
        assert "Liis" not in tonu.content()


def test_the_first_page_and_its_tab_say_when_the_turn_comes(phones, server):
    code, devices = table(server.url, 2)
    waiting, moving = sorted(devices, key=lambda device: device.me(code)["active"])
    page = phones.new(waiting)
    page.clock.install()
    page.goto("/")
    expect(page.locator("#now")).to_contain_text("Their turn")
    play(code, [moving], until=lambda state: any(p["card"] for p in state["players"]))
    page.clock.run_for(10_000)
    expect(page).to_have_title("● Your turn · Yahtzee")
    expect(page.locator(".urgent")).to_contain_text("Your turn")


@pytest.mark.parametrize("locale", ["et-EE", "en-GB", "ru-RU", "uk-UA"])
def test_the_first_page_fits_a_phone_for_a_newcomer_and_a_regular(phones, server, locale):
    fits = "document.documentElement.scrollHeight <= innerHeight"
    assert phones.at("/", locale=locale).evaluate(fits)
    code, (regular, *others) = table(server.url, 3, rules="classic,card=upper")
    play(code, [regular, *others])
    regular.post("/groups/", {"room": code})
    for other in others:
        play(code_in(other.post("/daily/play/")), [other])
        invite(other, other.create())
    page = phones.at("/", regular, locale=locale)
    expect(page.locator(".tile:visible")).to_have_count(4)
    assert page.evaluate(fits)
    regular.create(level="easy")
    page.reload()
    assert page.evaluate(fits) and page.locator("#more-things").is_visible()


def test_a_first_throw_against_a_bot_is_two_taps_away(phones):
    page = phones.at("/")
    tap(page, "Play a bot")
    roll(page)
