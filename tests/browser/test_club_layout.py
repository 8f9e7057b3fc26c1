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
