"""`make screenshots`: retakes the pictures in docs/images/ on a real server."""

import tempfile
from pathlib import Path

from tests.browser import tour, tour_of_dice, tour_of_lessons
from tests.browser.phones import Phones, chromium, settle
from tests.support.server import Server

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"
# Only shown: a QR code in the manual should lead to nobody's real server.
EXAMPLE_ADDRESS = "http://dice.example.org"
WALKS = [
    (tour.friends, "en", {"turn": "phone", "review": "review"}),
    (tour_of_dice.real_dice, "en", {"pad": "pad"}),
    (tour_of_dice.class_game, "en", {"projector-choices": "projector"}),
    (tour_of_lessons.lessons, "en", {"desk": "desk"}),
    (tour_of_lessons.lessons, "et", {"desk": "desk"}),
]


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", "--public-url", EXAMPLE_ADDRESS, afresh=True) as server,
        chromium() as browser,
    ):
        for walk, language, wanted in WALKS:
            with Phones(browser, server) as phones:
                for name, page in walk(phones, locale=language):
                    if name in wanted:
                        settle(page)
                        page.screenshot(path=IMAGES / f"{wanted[name]}-{language}.png")
                    if name == list(wanted)[-1]:
                        break


if __name__ == "__main__":
    main()
