from contextlib import ExitStack

import pytest

from tests.other_browsers.drivers import Firefox, WebKit
from tests.other_browsers.phone import UPRIGHT, Phone

# A group stays on one worker, so each browser starts once.
BROWSERS = [
    pytest.param(kind, marks=pytest.mark.xdist_group(kind.__name__)) for kind in (WebKit, Firefox)
]


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request, tmp_path_factory):
    with ExitStack() as stack:
        yield request.param(stack, tmp_path_factory.mktemp("browser"))


@pytest.fixture
def phone(browser, server):
    opened = Phone(browser, server)
    opened.open("/")
    opened.turn(UPRIGHT)
    return opened
