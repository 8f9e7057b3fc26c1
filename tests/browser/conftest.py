import pytest

from tests.browser.phones import Phones, chromium


# Not for the whole session: while Playwright's event loop runs, Django refuses queries.
@pytest.fixture(scope="package")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def phones(browser, server):
    with Phones(browser, server) as opened:
        yield opened


@pytest.fixture
def own_phones(browser, own_server):
    with Phones(browser, own_server) as opened:
        yield opened
