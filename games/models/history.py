"""What outlives a room: a device's nickname, results and puzzles, and a group's link."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.common import Page
from games.common.codes import CODE_LENGTH
from games.common.devices import COOKIE_SECONDS, DEVICE_ID_LENGTH
from games.common.names import MAX_CODE_POINTS
from games.models.rooms import Player

# After so long unused, the device's cookie is gone too, and nobody could ask for these again.
KEPT_FOR = timedelta(seconds=COOKIE_SECONDS)


class Profile(models.Model):
    device = models.CharField(max_length=DEVICE_ID_LENGTH, unique=True)
    name = models.CharField(max_length=MAX_CODE_POINTS, blank=True)
    # As last chosen for a room of its own.
    options = models.JSONField(default=dict)
    # Several people use the device, so it greets nobody and shows no history.
    shared = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)
    # The digest of the one-time key that carries everything to another device.
    key = models.CharField(max_length=DEVICE_ID_LENGTH, blank=True, db_index=True)
    key_until = models.DateTimeField(null=True)


class Group(models.Model):
    """A link that friends keep. Its rooms come and go."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    name = models.CharField(max_length=MAX_CODE_POINTS)
    seen_at = models.DateTimeField(default=timezone.now)

    @property
    def page(self) -> Page:
        return Page("group", self.code)


class Result(models.Model):
    """How one person did in one finished game."""

    device = models.CharField(max_length=DEVICE_ID_LENGTH, db_index=True)
    # Empty for the device's owner. Anybody else who played on it is known by their name's key.
    guest = models.TextField(blank=True)
    name = models.CharField(max_length=MAX_CODE_POINTS, blank=True)
    # The same for those who played each other: in one game, or in one challenge between friends.
    match = models.CharField(max_length=32, db_index=True)
    # A challenge's kind, or empty.
    kind = models.CharField(max_length=8, blank=True)
    player = models.OneToOneField(Player, models.SET_NULL, null=True, related_name="+")
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="results")
    finished_at = models.DateTimeField(db_index=True)

    rules = models.CharField(max_length=16)
    total = models.PositiveSmallIntegerField()
    won = models.BooleanField()
    # The card was filled. Only such games make a best or an average.
    whole = models.BooleanField()
    # The points that their choices cost, once the coach has looked.
    cost = models.FloatField(null=True)

    @property
    def person(self) -> tuple[str, str]:
        return self.device, self.guest


class Puzzle(models.Model):
    """A position that someone got wrong, until they get it right."""

    device = models.CharField(max_length=DEVICE_ID_LENGTH)
    # As `Position.query` gives it.
    position = models.CharField(max_length=300)
    due_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "position"], name="set_once")]
