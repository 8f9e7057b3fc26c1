"""How a club or a night is changed: locked, under a new version, and announced after the commit.

Locks are taken in one order: club, night, room.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import F

from games import live
from games.club.models import Club, Night


@contextmanager
def changing_night(night: Night) -> Iterator[None]:
    """Inside, `night` is up to date; what is set on it is saved."""
    with transaction.atomic():
        Club.objects.select_for_update().filter(id=night.club_id).exists()
        night.refresh_from_db()
        night.version += 1
        yield
        night.save()
        transaction.on_commit(partial(live.announce, night.page))


@contextmanager
def changing_club(club: Club) -> Iterator[None]:
    """For changes that any of its nights may show."""
    with transaction.atomic():
        Club.objects.select_for_update().filter(id=club.id).exists()
        club.nights.update(version=F("version") + 1)
        for night in club.nights.all():
            transaction.on_commit(partial(live.announce, night.page))
        yield
