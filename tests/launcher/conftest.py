import pytest

from tests.launcher.window import PAGE, Computer, make_club


@pytest.fixture
def computer(tmp_path):
    with Computer(tmp_path) as own:
        yield own


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    """Shared by the tests that do it no harm. X-Forwarded-For stands for a device's address."""
    folder = tmp_path_factory.mktemp("computer")
    with Computer(folder, YAHTZEE_TRUSTED_PROXIES="1") as shared:
        shared.start_anywhere()
        shared.owner = shared.teacher()
        yield shared
    assert "Traceback" not in shared.log()


@pytest.fixture(scope="session")
def backup(running):
    """As "Save a backup" gives it, with a club named "Saved club"."""
    make_club(running.owner, "Saved club")
    return running.owner.post(f"{PAGE}backup/").raise_for_status().content
