"""What kind of room this is. Nothing else asks: it reads the answer that it needs here."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet

from games.common import N_, Refused
from games.engine.dice import REAL, SAME
from games.models import Challenge, Game, Room
from games.models.people import KEPT_FOR


@dataclass(frozen=True)
class Policy:
    """The defaults are those of friends who play in one sitting, on their phones' dice."""

    # Who sits here
    why_no_seats: str = ""
    """Set where people do not join, leave and change seats in the room itself."""
    is_alone: bool = False
    """One seat and no host, so nothing can be changed. Until it closes, nobody else may look."""
    bots_may_sit: bool = True
    """In the next game to start."""
    takes_invitations: bool = True

    # Whose clock runs
    has_pad: bool = False
    """People throw real dice and write their own cards. The server makes no move."""
    follows_class: bool = False
    """A class game makes the throws, and has one clock for all its rooms."""

    # Who counts as absent
    waits_for_absent: bool = False
    """A phone may lie locked, so being away loses nobody their seat or the room."""
    why_no_stand_in: str = ""
    stands_in_unasked: bool = False
    """With no host to decide, the bot plays for whoever has gone."""
    stands_in_for_dead_phone: bool = False
    """On the same dice nobody can throw until all have chosen, so the bot soon chooses for one."""

    # Who settles a claim for a seat whose device is away
    any_player_answers: bool = False
    code_is_enough: bool = True
    """Once nobody is left to answer."""

    # What a result means
    enters_history: bool = True
    ranks_stand_ins_last: bool = False
    """A card that the bot played most of comes after those that people played."""

    @property
    def seats_itself(self) -> bool:
        return not self.why_no_seats

    @property
    def has_own_clock(self) -> bool:
        return not (self.has_pad or self.follows_class)

    @property
    def lasts_days(self) -> bool:
        return self.waits_for_absent and not self.has_pad

    def check_seats_itself(self) -> None:
        if self.why_no_seats:
            raise Refused("forbidden", self.why_no_seats)

    def check_stand_ins(self) -> None:
        if self.why_no_stand_in:
            raise Refused("illegal", self.why_no_stand_in)


NO_BOTS = N_("A bot cannot roll real dice.")
_FRIENDS = Policy()
_TABLE = Policy(
    why_no_seats=N_("This table is joined through its club night."),
    takes_invitations=False,
    stands_in_unasked=True,
    ranks_stand_ins_last=True,
    enters_history=False,
)
_ATTEMPT = Policy(why_no_seats=N_("A challenge is played alone, and as it was set."), is_alone=True)
_DAILY = replace(_ATTEMPT, takes_invitations=False)
_CHALLENGES = {
    Challenge.Kind.FRIENDS.value: _ATTEMPT,
    Challenge.Kind.DAILY.value: _DAILY,
    Challenge.Kind.HOMEWORK.value: replace(_DAILY, enters_history=False),
}


def of(game: Game, devices: int) -> Policy:
    """For the game's room, in which so many devices have seats."""
    room = game.room
    policy = _TABLE if room.event_id else _FRIENDS
    if room.challenge:
        policy = _CHALLENGES[room.challenge.kind]
    if game.deal and game.deal.for_class:
        policy = replace(policy, follows_class=True)
    if game.dice == REAL.id:
        policy = replace(policy, has_pad=True, waits_for_absent=True, why_no_stand_in=NO_BOTS)
    elif room.over_days and not room.turn_seconds:
        policy = replace(
            policy,
            waits_for_absent=True,
            why_no_stand_in=N_("This game may last for days, so a bot never plays for anybody."),
            any_player_answers=True,
            code_is_enough=devices == 1 and game.started_at is not None,
        )
    elif game.dice == SAME.id and policy is _FRIENDS:
        policy = replace(policy, stands_in_for_dead_phone=True)
    return policy if allows_bots(room.dice) else replace(policy, bots_may_sit=False)


def allows_bots(dice: str) -> bool:
    return dice != REAL.id


def no_bots() -> Refused:
    return Refused("illegal", NO_BOTS)


def expired(now: datetime) -> QuerySet[Room]:
    """A club's tables and homework are kept as long as the club."""
    if not settings.KEEP_ROOMS_DAYS:
        return Room.objects.none()
    long_ago = now - timedelta(days=settings.KEEP_ROOMS_DAYS)
    idle = Room.objects.filter(event=None, changed_at__lt=long_ago)
    idle = idle.exclude(challenge__closes_at__gte=long_ago)
    idle = idle.exclude(challenge__kind=Challenge.Kind.HOMEWORK)
    running = Game.objects.filter(finished_at=None, room__over_days=True).values("room")
    return idle.exclude(id__in=running, changed_at__gte=now - KEPT_FOR)
