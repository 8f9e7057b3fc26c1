"""A club and its nights. Rooms know a night only as an `Event`."""

from collections import Counter
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from games.common import Page, Refused, alphabetical, name_key
from games.common.codes import CODE_LENGTH, new_code
from games.common.devices import DEVICE_ID_LENGTH, new_secret
from games.common.names import MAX_CODE_POINTS
from games.models import Challenge, Event, Player, Room

MAX_CLUB_NAME = 60
MAX_MEMBERS = 3000
KEY_LENGTH = 20


def new_key() -> str:
    return new_code(KEY_LENGTH)


class NightDate(NamedTuple):
    day: date
    number: int
    """Among the club's nights on that day."""

    @property
    def suffix(self) -> str:
        return f" ({self.number})" if self.number > 1 else ""

    def __str__(self) -> str:
        return f"{self.day}{self.suffix}"


class Club(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    name = models.CharField(max_length=4 * MAX_CLUB_NAME)
    # Kept as it is, so that a host can look it up and the command line can recover it.
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    # Which of the laptop's addresses goes into links, if the host has chosen.
    address = models.CharField(max_length=15, blank=True)
    best_nights = models.PositiveSmallIntegerField(default=5)
    season_start = models.DateField(null=True)

    def check_room_for(self, newcomers: int) -> None:
        if self.members.count() + newcomers > MAX_MEMBERS:
            raise Refused("illegal", "A club can have at most %(most)s members.", most=MAX_MEMBERS)

    def dated_nights(self) -> dict["Night", "NightDate"]:
        """Oldest first."""
        held: Counter[tuple[date, bool]] = Counter()
        dated = {}
        for night in self.nights.select_related("event").order_by("id"):
            held[night.day, night.rehearsal] += 1
            dated[night] = NightDate(night.day, held[night.day, night.rehearsal])
        return dated

    def member_named(self, name: str) -> "Member | None":
        return self.members.filter(name_key=name_key(name)).first()

    def members_by_name(self) -> list["Member"]:
        return sorted(self.members.all(), key=lambda member: alphabetical(member.name))


class Host(models.Model):
    """A device that made the club or has shown its key."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="hosts", db_index=False)
    device = models.CharField(max_length=DEVICE_ID_LENGTH, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "device"], name="one_host_per_device")
        ]


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    name = models.CharField(max_length=MAX_CODE_POINTS)
    name_key = models.TextField()
    # Short hashes by which a later roster upload recognises this member, separated by spaces.
    marks = models.TextField(blank=True)
    device = models.CharField(max_length=DEVICE_ID_LENGTH, blank=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "name_key"], name="one_member_per_name")
        ]


class Homework(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    challenge = models.OneToOneField(Challenge, models.CASCADE, related_name="homework")


class Night(models.Model):
    class State(models.TextChoices):
        OPEN = "open"
        PAUSED = "paused"
        ADJOURNED = "adjourned"  # paused and closed, until another day
        FINISHED = "finished"

    class Naming(models.TextChoices):
        ANY = "any"
        LIST = "list"
        NICKNAMES = "nicknames"

    class Showing(models.TextChoices):
        """What the projector has in place of the games."""

        GAMES = ""
        SEASON = "season"
        FINALE = "finale"  # of the season
        VOTE = "vote"
        ANSWER = "answer"
        TRIALS = "trials"

    club = models.ForeignKey(Club, models.CASCADE, related_name="nights")
    event = models.OneToOneField(Event, models.CASCADE, related_name="night")
    version = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)
    screen_key = models.CharField(max_length=32, default=new_secret)
    rehearsal = models.BooleanField(default=False)

    state = models.CharField(max_length=16, choices=State, default=State.OPEN)
    round = models.PositiveSmallIntegerField(default=0)
    ends_at = models.DateTimeField(null=True)
    # In place of `ends_at` while the night is paused.
    time_left = models.DurationField(null=True)
    # The host's time zone, or none for the server's.
    zone = models.CharField(max_length=64, blank=True)

    rules = models.CharField(max_length=16, default="classic")
    pace = models.CharField(max_length=16, default="together")
    dice = models.CharField(max_length=8, default="own")
    table_size = models.PositiveSmallIntegerField(default=4)
    # The next round's tables, as lists of entries, once the host has asked to see them.
    plan = models.JSONField(default=list)
    throw_seconds = models.PositiveSmallIntegerField(default=20)
    coach = models.BooleanField(default=True)
    hints = models.BooleanField(default=False)
    turn_seconds = models.PositiveSmallIntegerField(default=0)
    naming = models.CharField(max_length=16, choices=Naming, default=Naming.ANY)
    locked = models.BooleanField(default=False)
    show_dice = models.BooleanField(default=False)
    sound = models.BooleanField(default=True)
    showing = models.CharField(max_length=8, choices=Showing, blank=True)
    # What is put to the vote: a starter's id, or a position.
    question = models.JSONField(null=True)

    @property
    def page(self) -> Page:
        return self.event.page

    @property
    def code(self) -> str:
        return self.event.code

    @property
    def hosts_zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.zone) if self.zone else None

    @property
    def day(self) -> date:
        return self.created_at.astimezone(self.hosts_zone).date()

    @property
    def is_on(self) -> bool:
        return self.state in (self.State.OPEN, self.State.PAUSED)

    @property
    def joining_is_open(self) -> bool:
        return self.is_on and not self.locked


class Entry(models.Model):
    """Someone's part in one night. With neither a member nor a name, it is a deleted member's."""

    class Status(models.TextChoices):
        IN = "in"
        ASKING = "asking"  # only asked for, from a device that the club does not know
        LEFT = "left"
        REMOVED = "removed"

    night = models.ForeignKey(Night, models.CASCADE, related_name="entries", db_index=False)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="entries")
    # In a rehearsal, which changes no member: a bot's name, or one that was typed there.
    own_name = models.CharField(max_length=MAX_CODE_POINTS, blank=True)
    # Their member was made by joining this night.
    newcomer = models.BooleanField(default=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.IN)
    device = models.CharField(max_length=DEVICE_ID_LENGTH, blank=True, db_index=True)
    # Here, by the host's word.
    no_device = models.BooleanField(default=False)
    vote = models.PositiveSmallIntegerField(null=True)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "member"], name="one_entry_a_night")
        ]

    @property
    def name(self) -> str:
        return self.own_name or (self.member.name if self.member else "")

    @property
    def holder(self) -> str:
        """The device that has the name tonight, or that had it last."""
        return self.device or (self.member.device if self.member else "")

    @property
    def is_bot(self) -> bool:
        return bool(self.own_name) and not (self.device or self.member_id or self.no_device)


class Table(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="tables")
    round = models.PositiveSmallIntegerField()
    room = models.OneToOneField(Room, models.CASCADE, related_name="+")
    void = models.BooleanField(default=False)
    # In a class game all the round's tables are ranked as one.
    in_class = models.BooleanField(default=False)


class Chair(models.Model):
    """An entry's place at a table."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="chairs")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="chairs")
    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    # The result counts for the others at the table, but not for this entry.
    erased = models.BooleanField(default=False)

    # Typed by the host from a paper card. It takes the place of the player's own total.
    paper_total = models.PositiveSmallIntegerField(null=True)

    # The coach's review of the finished game, worked out when first wanted.
    luck = models.FloatField(null=True)
    cost = models.FloatField(default=0)
    halfway_total = models.PositiveSmallIntegerField(null=True)
    own_turns = models.PositiveSmallIntegerField(default=0)
