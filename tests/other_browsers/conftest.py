from contextlib import ExitStack

import pytest

from tests.other_browsers.drivers import Firefox, WebKit
from tests.other_browsers.phone import UPRIGHT, Phone


@pytest.fixture(scope="module", params=[WebKit, Firefox])
def browser(request, tmp_path_factory):
    with ExitStack() as stack:
        yield request.param(stack, tmp_path_factory.mktemp("browser"))


@pytest.fixture
def phone(browser, server):
    opened = Phone(browser, server)
    opened.open("/")
    opened.turn(UPRIGHT)
    return opened
