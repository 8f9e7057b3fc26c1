"""A challenge that a club's host sets for the week, and who has played it."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from games.challenges import attempts, setting
from games.club.changes import changing_club
from games.club.models import Club, Homework, Member
from games.common import name_key
from games.history.forgetting import delete_rooms
from games.models import Challenge, Deal, Player, Result, Room


@dataclass(frozen=True)
class Marks:
    challenge: Challenge
    played: list[tuple[Member | None, Player]]
    """With no member where the club knows neither the name nor the device."""
    missing: list[Member]


def challenges_of(club: Club) -> QuerySet[Challenge]:
    return Challenge.objects.filter(homework__club=club).order_by("-id")


def set_for(club: Club, rules: str = "classic") -> None:
    """One at a time: while it is open, setting another changes nothing."""
    with changing_club(club):
        if not challenges_of(club).filter(closes_at__gt=timezone.now()).exists():
            challenge = setting.for_a_week(rules, Challenge.Kind.HOMEWORK)
            Homework.objects.create(club=club, challenge=challenge)


def waiting_for(device: str) -> list[Homework]:
    """What the device's clubs have set, and it has not begun."""
    begun = Player.objects.filter(device=device).exclude(game__room__challenge=None)
    found = Homework.objects.filter(
        club__members__device=device, challenge__closes_at__gt=timezone.now()
    ).exclude(challenge__in=begun.values("game__room__challenge"))
    return list(found.select_related("club", "challenge").distinct())


def marks(challenge: Challenge, members: list[Member]) -> Marks:
    """A pupil is known by the name that they typed, or else by a device that only they use."""
    by_name = {member.name_key: member for member in members}
    by_device: dict[str, Member | None] = {}
    for member in members:
        by_device[member.device] = None if member.device in by_device else member
    played = [
        (by_name.get(name_key(attempt.name)) or by_device.get(attempt.device), attempt)
        for attempt in attempts.of(challenge)
    ]
    seen = {member for member, _ in played}
    return Marks(challenge, played, [member for member in members if member not in seen])


def erase(club: Club, member: Member | None = None) -> None:
    """One member's attempts, or else all of the club's homework."""
    members = club.members_by_name()
    for challenge in challenges_of(club):
        played = [seat for who, seat in marks(challenge, members).played if member in (None, who)]
        Result.objects.filter(player__in=played).delete()
        delete_rooms(Room.objects.filter(id__in=[seat.game.room_id for seat in played]))
        if member is None:
            Deal.objects.filter(id=challenge.deal_id).delete()
