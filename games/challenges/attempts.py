"""Each person's one go at a challenge, which is the only seat of a room of its own."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from games.challenges.setting import today
from games.coach import tables
from games.common import Refused, Visitor, limits, name_key
from games.engine.dice import SAME
from games.models import Challenge, Player
from games.rooms import changes, opening, starting
from games.state import profiles


@dataclass(frozen=True)
class Standing:
    attempt: Player
    total: int
    place: int


@dataclass(frozen=True)
class Glance:
    """A challenge as the first page has it."""

    challenge: Challenge
    finished: int
    own: Player | None


def of(challenge: Challenge) -> QuerySet[Player]:
    seats = Player.objects.filter(game__room__challenge=challenge)
    return seats.select_related("game__room").order_by("id")


def own(challenge: Challenge, device: str) -> Player | None:
    """A shared device has one for each name, and shows it only while its player is there."""
    attempts = of(challenge).filter(device=device)
    if not profiles.shown(device).shared:
        return attempts.first()
    lately = attempts.filter(game__room__changed_at__gt=timezone.now() - profiles.SITTING)
    return lately.order_by("game__room__changed_at").last()


@transaction.atomic
def play(challenge: Challenge, visitor: Visitor, name: str = "") -> str:
    """The code of the device's own room, which is opened and started the first time."""
    Challenge.objects.select_for_update().filter(id=challenge.id).exists()
    profile = profiles.shown(visitor.device)
    for attempt in of(challenge).filter(device=visitor.device):
        if not (profile.shared and name) or name_key(attempt.name) == name_key(name):
            return attempt.game.room.code
    if not challenge.is_open:
        raise Refused("illegal", "This challenge has closed.")
    limits.ADDRESS_ROOMS.spend(visitor.address)
    profiles.remember(visitor.device, name)
    room = opening.open_room(
        [opening.Newcomer(name or profile.name, visitor.device)],
        challenge.deal,
        challenge=challenge,
        rules=challenge.rules,
        dice=SAME.id,
    )
    changes.rearrange(room.code, starting.start)
    tables.prepare(challenge.rules)  # for the expert's game, at the end
    return room.code


def standings(challenge: Challenge, asker: Player | None = None) -> list[Standing]:
    """Of finished attempts, the best first. One that ended after the closing, when the dice were
    no longer secret, is shown only to its own player."""
    counts = Q(game__finished_at__lt=challenge.closes_at) | Q(id=asker.id if asker else 0)
    finished = of(challenge).filter(counts).exclude(total=None).order_by("-total", "id")
    finished = finished.select_related(None).only("name", "total", "game")  # there may be thousands
    places: dict[int | None, int] = {}
    return [
        Standing(attempt, attempt.total or 0, places.setdefault(attempt.total, rank))
        for rank, attempt in enumerate(finished, start=1)
    ]


def open_to(device: str) -> list[Glance]:
    """Today's dice, if anybody has asked for them yet, and the open ones that the device is in."""
    seats = Player.objects.filter(
        device=device, game__room__challenge__closes_at__gt=timezone.now()
    )
    own = {seat.game.room.challenge_id: seat for seat in seats.select_related("game__room")}
    challenges = Challenge.objects.filter(Q(id__in=own) | Q(day=today())).order_by("-id")
    counted = challenges.annotate(finished=Count("rooms__games__finished_at"))
    return [Glance(one, one.finished, own.get(one.id)) for one in counted]
