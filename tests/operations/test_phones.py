"""What browsers make of the server's files, and what Safari asks of a page."""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.phones import Phones, chromium, roll, until
from tests.support.device import Device, table
from tests.support.server import ROOT

AS_SAFARI = """
window.locks = [];
let tapped = false;
const request = async () => {
  tapped ||= Boolean(window.event?.isTrusted && window.event instanceof UIEvent);
  if (!tapped) throw new DOMException("Permission was denied", "NotAllowedError");
  locks.push(new EventTarget());
  return locks[locks.length - 1];
};
Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""
OFFER = "Does the code not open?"
READ_STYLES = "async () => (await fetch(document.styleSheets[0].href)).text()"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def phones(browser, server):
    with Phones(browser, server) as made:
        yield made


@pytest.mark.parametrize("file", ["js/page.js", "js/morph.js", "js/room.js", "css/game.css"])
def test_a_page_whose_file_was_refused_recovers(phones, server, file):
    code, [device] = table(server.url, 1)
    page, loads = phones.new(device), []
    page.on("load", lambda _: loads.append(page.url))
    page.route(f"**/{file}", lambda route: route.abort("connectionreset"), times=1)
    page.goto(f"/r/{code}/")
    until(page, lambda: loads)
    while len(loads) < 2:
        page.wait_for_event("load")
    roll(page)
    assert page.evaluate("window.name") == "" and len(loads) == 2


def test_a_file_that_never_comes_does_not_reload_the_page_for_ever(phones):
    page, asked = phones.new(), []
    page.add_init_script("window.name = 6")
    page.clock.install()
    page.route("**/js/morph.js", lambda route: route.abort())
    page.goto("/")
    page.on("request", asked.append)
    page.clock.run_for(600_000)
    assert page.evaluate("window.name") == "7" and not [r for r in asked if ".js" in r.url]


def test_the_screen_is_kept_on_from_the_first_tap_and_again_after_a_release(phones, server):
    code, [device] = table(server.url, 1)
    page = phones.new(device)
    page.add_init_script(AS_SAFARI)
    page.goto(f"/r/{code}/")
    assert page.evaluate("locks.length") == 0
    roll(page)
    roll(page)
    assert page.evaluate("locks.length") == 1
    page.evaluate("locks[0].dispatchEvent(new Event('release'))")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("locks.length") == 2


def test_only_the_laptop_itself_is_offered_another_address(phones, browser, server):
    device = Device(server.url)
    lobby = f"/r/{device.create()}/"
    own = browser.browser_type.launch(
        executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
        args=[
            "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
            "--no-proxy-server",
        ],
    )
    with closing(own):
        laptop = Phones(own, server)
        laptop.url = f"http://localhost:{server.port}"
        page = laptop.at(lobby, device)
        page.get_by_role("link", name=OFFER).click()
        page.get_by_role("link", name="Back").click()
        expect(page).to_have_url(laptop.url + lobby)
    expect(phones.at(lobby, device).get_by_text(OFFER)).to_be_hidden()


def test_styles_arrive_whole_and_gzipped(phones):
    page = phones.new()
    with page.expect_response("**/base.css") as styles:
        page.goto("/")
    assert styles.value.headers["content-encoding"] == "gzip"
    assert page.evaluate(READ_STYLES) == (ROOT / "static/css/base.css").read_text("utf-8")
