"""Chromium as a set of phones, each with its own cookies, and what a thumb does on them."""

import re
import shutil
import time
from contextlib import contextmanager
from itertools import count

from playwright.sync_api import expect, sync_playwright

from games.engine.dice import die
from tests.support.device import Device
from tests.support.server import eventually
from tests.support.services import need

# Browsers trust 127.0.0.1 like HTTPS. Under this name it is plain HTTP, as a laptop on wifi is.
LAPTOP = "laptop.test"
PATIENCE_MS = 30_000
MOTION = {"reduced_motion": "no-preference"}


@contextmanager
def chromium():
    # The full browser starts several processes for its own toolbar with every phone.
    path = shutil.which("chromium-headless-shell") or need(
        "chromium", "apt install chromium-headless-shell, or brew install chromium"
    )
    only_loopback = f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1, MAP * ~NOTFOUND"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=[only_loopback, "--no-proxy-server", "--disable-gpu"]
        )


class Phones:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.url = f"http://{LAPTOP}:{server.port}"
        self.contexts, self.problems = [], []

    def __enter__(self):
        return self

    def __exit__(self, kind, *error):
        for context in self.contexts:
            context.close()
        assert kind or not self.problems, self.problems

    def new(self, device=None, size=(360, 640), **options):
        """A page with no address yet. Given a `Device`, it has that device's cookies."""
        viewport = dict(zip(("width", "height"), size, strict=True))
        # Drawing motion with no graphics card is most of a test's cost, so it needs `MOTION`.
        options = {"locale": "en-GB", "has_touch": True, "reduced_motion": "reduce", **options}
        context = self.browser.new_context(base_url=self.url, viewport=viewport, **options)
        context.set_default_timeout(PATIENCE_MS)
        self.contexts.append(context)
        for name, value in device.http.cookies.items() if device else ():
            context.add_cookies([{"name": name, "value": value, "url": self.url}])
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", lambda error: self.problems.append(error.stack or error.message))
        page.on("console", self._note_policy_violation)
        page.on("requestfailed", self._note_other_site)  # no other name is found
        return page

    def at(self, path, device=None, **options):
        page = self.new(device, **options)
        page.goto(path)
        return page

    def device_of(self, page):
        """The same phone, for moves that need not be tapped."""
        device = Device(self.server.url)
        device.http.cookies.clear()
        for cookie in page.context.cookies():
            device.http.cookies.set(cookie["name"], cookie["value"], domain="127.0.0.1")
        return device

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def _note_other_site(self, request):
        if not request.url.startswith(self.url):
            self.problems.append(f"asked another site: {request.url}")


def code_of(page):
    return re.search("/[rnc]/(.{6})/", page.url)[1]


def shown_link(page):
    return re.sub("^http://[^/]+", "", page.inner_text(".link"))


def until(page, check):
    """Waits for something outside the page. Playwright's handlers run only during its calls."""
    return eventually(lambda: page.evaluate("true") and check(), seconds=PATIENCE_MS / 1000)


SETTLED = """async (looksElsewhere) => {
    const $ = (selector) => document.querySelector(selector);
    const followed = $("#status") && $(`#panel-${$("#status").dataset.follow}`);
    if (document.readyState !== "complete" || $(".rolling")) return false;
    const lingers = followed?.hidden || $(".watching #status[data-yours]");
    if (lingers && !looksElsewhere) return false;
    if (!$("#live")) return true;
    const poll = new URL($("#connection").dataset.poll, location);
    poll.searchParams.set("version", $("#live").dataset.version);
    return (await (await fetch(poll)).json()).type === "beat";
}"""


def settle(page, looks_elsewhere=False):
    """Waits until the page shows all that the server knows, and no card lingers on it."""
    until(page, lambda: page.evaluate(SETTLED, looks_elsewhere))


def hurry(page):
    """As `settle`, but skips the pauses that are there for the eye. Needs `page.clock.install`."""
    until(page, lambda: page.clock.fast_forward(1100) or page.evaluate(SETTLED))
    page.clock.fast_forward(600)


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_time(page):
    """From now the page's clock moves only when told, so a test is as quick as any finger."""
    page.clock.install(time=time.time() - 60)
    page.clock.pause_at(time.time())
    page.reload()
    page.clock.run_for(1000)


def panel(page):
    return page.locator(".panel:visible")


def faces(page):
    return [int(face) for face in panel(page).locator(".die .face").all_text_contents() if face]


def step(page):
    return int(panel(page).locator("[name=step]").input_value())


def roll(page):
    """Taps Roll and waits for the new dice."""
    button = page.locator(".panel.own:visible [value=roll]:enabled")
    button.wait_for()
    before = step(page)
    button.tap()
    expect(panel(page).locator("[name=step]")).to_have_value(str(before + 1))


def lock(page, *positions):
    for position in positions:
        panel(page).locator(".die input").nth(position).tap()


def choose_best_box(page):
    boxes = panel(page).locator(".box:has(input:enabled)")
    pays = [int(points) for points in boxes.locator("b").all_text_contents()]
    best = boxes.nth(pays.index(max(pays))).locator("input")
    best.tap()
    return best.input_value()


def score(page):
    choose_best_box(page)
    playing = page.locator(f"#{panel(page).get_attribute('id')} [name=step][value='{step(page)}']")
    panel(page).locator("[value=score]").tap()
    expect(playing).to_have_count(0)


def rig(server, code, player, wanted):
    """Swaps the game's seed for one whose next roll of five shows these faces."""
    seeds = (f"{number:064x}" for number in count())
    seed = next(
        seed
        for seed in seeds
        if all(die(seed, player["id"], player["step"], i) == face for i, face in enumerate(wanted))
    )
    room = "(SELECT id FROM games_room WHERE code = ?)"
    server.sql(f"UPDATE games_game SET seed = ? WHERE room_id = {room}", seed, code)
    server.sql("UPDATE games_room SET version = version + 1 WHERE code = ?", code)


def play_with_friends(page, name="", press="tap"):
    """From the first page to a new lobby."""
    getattr(page, press)("#play-now")
    if name:
        page.fill("#name", name)
    getattr(page, press)("[name=as_before]")
    page.wait_for_url("**/r/*/")
