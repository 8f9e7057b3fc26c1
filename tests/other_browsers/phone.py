"""One of those browsers as a phone: it taps what a finger could reach, and checks each screen."""

import os
from contextlib import suppress
from pathlib import Path

from tests.other_browsers.drivers import BrowserError, click_at, typing
from tests.support.server import eventually

UPRIGHT, SIDEWAYS = (360, 640), (640, 340)
PATIENCE_SECONDS = 30

# The middle of the first such control that shows, once a tap there would land on it.
REACH = """(selector) => {
    if (document.readyState !== "complete") return null;
    window.faults ??= (addEventListener("error", (event) => faults.push(event.message)),
        addEventListener("unhandledrejection", (event) => faults.push(`${event.reason}`)),
        addEventListener("securitypolicyviolation", (event) => faults.push(event.blockedURI)), []);
    const control = [...document.querySelectorAll(selector)].find((c) => c.offsetWidth);
    if (!control) return null;
    const { x, y, width, height } = control.getBoundingClientRect();
    const spot = [Math.round(x + width / 2), Math.round(y + height / 2)];
    if (control.contains(document.elementFromPoint(...spot))) return spot;
    control.scrollIntoView({ block: "center" });
    return null;
}"""
TEXTS = """(selector) => [...document.querySelectorAll(selector)]
    .filter((element) => element.offsetWidth).map((element) => element.textContent.trim())"""
FAULTS = """() => {
    const found = [...(window.faults ?? [])], page = document.documentElement;
    if (page.scrollWidth > page.clientWidth) found.push("scrolls sideways");
    if (!document.querySelector("#game")) return found;
    if (page.scrollHeight > innerHeight + 1) found.push("the game is taller than the screen");
    const wanted = ".head, .notice, .scorecard, .note, .die, .actions";
    const parts = [...document.querySelectorAll(wanted)].filter((part) => part.offsetWidth)
        .map((part) => [part.className, part.getBoundingClientRect()]);
    for (const [name, a] of parts) {
        if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight)
            found.push(`${name} is off the screen`);
        if (name === "die" && Math.min(a.width, a.height) < 44) found.push("a die is too small");
        for (const [other, b] of parts) {
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (a !== b && across > 1 && down > 1) found.push(`${name} overlaps ${other}`);
        }
    }
    return found;
}"""


class Phone:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server

    def open(self, path):
        self.browser.open(self.server.url + path)

    def until(self, function, *arguments, check=bool):
        def attempt():
            with suppress(BrowserError):  # between two pages
                self.seen = self.browser.run(function, *arguments)
                return check(self.seen)

        try:
            eventually(attempt, PATIENCE_SECONDS)
        except AssertionError:
            self.photograph("stuck")
            raise AssertionError(f"waited for {arguments}, and last saw {self.seen}") from None
        return self.seen

    def texts(self, selector, check=bool):
        """Of the matching elements that show, once there are some, or once `check` likes them."""
        return self.until(TEXTS, selector, check=check)

    def tap(self, selector):
        self.browser.perform(click_at(*self.until(REACH, selector)))

    def type(self, selector, text):
        self.tap(selector)
        self.browser.perform(typing(text))

    def turn(self, size):
        self.browser.resize(*size)
        self.until("() => [innerWidth, innerHeight]", check=lambda now: tuple(now) == size)

    def inspect(self, name):
        """Both ways up. Set PICTURES to a folder to see them."""
        for way, size in (("sideways", SIDEWAYS), ("upright", UPRIGHT)):
            self.turn(size)
            self.photograph(f"{name}-{way}")
            assert not self.browser.run(FAULTS), f"{name}, {way}"

    def photograph(self, name):
        if folder := os.environ.get("PICTURES"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            file = f"{type(self.browser).__name__.lower()}-{name}.png"
            self.browser.picture().save(Path(folder, file))
