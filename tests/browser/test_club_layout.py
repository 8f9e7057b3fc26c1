"""Where things stand on a club's projector and papers, after a night with little to tell."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import centre
from tests.browser.tour import PROJECTOR, PUPILS
from tests.support.nights import Night


@pytest.fixture
def tied(server):
    """All played on paper and have one total, so there are no awards and no choices to judge."""
    night = Night(server.url, rules="classic,card=upper")
    for name in PUPILS[:3]:
        night.do("present/", name=name)
    night.do("rounds/")
    for name in PUPILS[:3]:
        night.do("totals/", name=name, total=70)
    night.do("change/", action="end_night")
    return night


def test_a_podium_with_no_awards_beside_it_is_in_the_middle(phones, tied):
    screen = phones.at(f"{tied.page}screen/", tied.host, size=PROJECTOR)
    expect(screen.locator("#awards[data-piece]")).to_be_attached()
    assert centre(screen.locator("#podium li"))[0] == pytest.approx(PROJECTOR[0] / 2, abs=1)


WORDS_BEGIN = """(cell) => {
    const range = new Range();
    range.selectNodeContents(cell);
    return range.getBoundingClientRect().left;
}"""


def test_too_few_to_tell_stands_under_lately(phones, tied):
    paper = phones.at(f"{tied.club}reports/", tied.host, size=(900, 1100))
    heading, cell = (paper.get_by_text(t, exact=True).first for t in ("lately", "too few to tell"))
    assert cell.evaluate(WORDS_BEGIN) == pytest.approx(heading.evaluate(WORDS_BEGIN), abs=1)
