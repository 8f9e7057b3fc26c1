"""That it takes hold in a real program, and ends with it, is in test_starting.py."""

import pytest
from django.utils import timezone

from games.club.models import Night
from games.common import Page
from games.live import presence
from games.models import Lease, Room
from tests.club.school import Club
from tests.launcher.window import Computer
from tests.support.server import eventually
from yahtzee_site.launcher import chores
from yahtzee_site.launcher.run import this_run


@pytest.fixture
def laptop(transactional_db, tmp_path, monkeypatch):
    computer = Computer(tmp_path)
    monkeypatch.setenv("PATH", computer.environment["PATH"])
    monkeypatch.setattr(this_run, "awake", None)
    return computer


def somebody_is_here():
    presence.store({Page("night", "KTMRPD"): {"device"}}, timezone.now())


def test_sleep_is_held_off_from_the_start_of_a_night_to_its_end(laptop):
    doing, club = chores.Chores(), Club()
    somebody_is_here()
    doing.hold_off_sleep()
    assert this_run.awake is None

    club.open_night()
    doing.hold_off_sleep()
    assert this_run.awake is True
    eventually(laptop.is_held_awake)

    Night.objects.update(state=Night.State.FINISHED)
    doing.hold_off_sleep()
    assert this_run.awake is None
    assert not laptop.is_held_awake()


def test_a_night_or_game_that_everybody_has_left_lets_it_sleep(laptop, table):
    Club().open_night()
    table(2)
    somebody_is_here()
    long_ago = timezone.now() - chores.QUIET_FOR
    Lease.objects.update(renewed_at=long_ago)
    assert chores.is_in_play()
    Room.objects.update(changed_at=long_ago)
    assert not chores.is_in_play()


def test_a_system_with_no_way_to_stay_awake_is_noted_for_the_page(laptop, table, monkeypatch):
    monkeypatch.setenv("PATH", "")
    table(2)
    chores.Chores().hold_off_sleep()
    assert this_run.awake is False
