"""What a person has to be told of a room.

It is read from the rooms that have changed, after the fact. So a move does nothing for it, and a
server that stops between a move and its push finds it again.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Challenge, Game, LoggedMove, Player, Room
from games.push import looking, subscriptions
from games.push.models import Push, Subscription
from games.state import RoomState, Seat, Snapshot, store, unfinished


@dataclass(frozen=True)
class News:
    kind: Push.Kind
    which: str


def is_told_of(room: RoomState) -> bool:
    """Not a club's tables or homework, and not real dice, whose players are at one table."""
    return room.policy.enters_history and not room.policy.has_pad


def own_seats(room: RoomState, subscription: Subscription) -> list[Seat]:
    """Theirs, and those of others who play on that device."""
    person, device = subscription.access.person_id, subscription.access.device_id
    return [seat for seat in room.seated if seat.person_id == person or seat.device == device]


def of(snapshot: Snapshot, subscription: Subscription) -> News | None:
    room = snapshot.room
    own = own_seats(room, subscription)
    if not (is_told_of(room) and own):
        return None
    removed = unfinished.removed_by(subscription.access.person_id)
    if room.challenge:
        return _of_challenge(room, own[0], removed)
    # A bot waits as long as it takes.
    others = (seat for seat in room.seats.values() if seat.device and seat not in own)
    if all(seat.person_id in removed for seat in others):
        return None
    if room.phase == "finished":
        return News(Push.Kind.END, str(room.game_id))
    if (
        room.phase == "lobby"
        and room.policy.lasts_days
        and room.host in own
        and room.devices - {own[0].device}
    ):
        return News(Push.Kind.TURN, "start")
    to_move = snapshot.active.intersection(seat.id for seat in own if not seat.stand_in)
    turns = _turns(snapshot, to_move)
    return News(Push.Kind.TURN, turns[0]) if turns else None


def _turns(snapshot: Snapshot, players: Collection[int]) -> list[str]:
    """A name for the turn that each is at. In lockstep the others wait for each throw."""
    game = snapshot.game
    return [
        f"{player.id}:{player.step if game.pace.in_lockstep else player.turns}"
        for player in game.players
        if player.id in players
    ]


def gist(code: str, version: int) -> object:
    """While this stays the same the room has no news for anybody, as after most rolls and locks."""
    snapshot = store.cached(code)
    if not snapshot or snapshot.version < version or snapshot.room.challenge:
        return version
    return snapshot.room.read_at, _turns(snapshot, snapshot.active)


def _of_challenge(room: RoomState, own: Seat, removed: Collection[int]) -> News | None:
    """A friend has finished it after them."""
    if not Player.objects.filter(id=own.id, unseen=True).exists():
        return None
    last = finished_in(room).first()
    is_news = last is not None and last.id != own.id and last.person_id not in removed
    return News(Push.Kind.END, f"after {last.id}") if last and is_news else None


def finished_in(room: RoomState) -> QuerySet[Player]:
    """The cards of an attempt's challenge, the latest first."""
    cards = Player.objects.filter(game__room__challenge=room.challenge).exclude(total=None)
    return cards.order_by("-game__finished_at")


def opened(room: int, person: int) -> None:
    """For an attempt, whose news is on its challenge's page."""
    told = Push.objects.filter(room=room, subscription__access__person=person)
    if told.exclude(unopened_since=None).exists():
        told.update(unopened_since=None)


def changed_rooms(since: datetime) -> dict[str, int]:
    """The versions, by code, of those in which somebody who is told things has a seat."""
    asked = Subscription.objects.values("access__person")
    changed = Room.objects.filter(changed_at__gte=since, event=None)
    ended = changed.filter(challenge__kind=Challenge.Kind.FRIENDS, games__finished_at__isnull=False)
    rivals = Room.objects.filter(challenge__in=ended.values("challenge"))
    return {
        code: version
        for rooms in (changed, rivals)
        for code, version in rooms.filter(games__players__person__in=asked).values_list(
            "code", "version"
        )
    }


def notice(code: str) -> None:
    """Every worker may do this, and again and again. Each turn is still noticed once."""
    snapshot = store.current(code)
    room, now = snapshot.room, timezone.now()
    seated = subscriptions.in_force().filter(access__person__in=_people(room))
    for subscription in seated.select_related("access"):
        row = Push.objects.filter(subscription=subscription, room=room.id)
        last, person = row.first(), subscription.access.person_id
        # Here too, and not only before the next push, since presence is forgotten in a day.
        if last and last.unopened_since and looking.has_looked(room, person, last.unopened_since):
            row.filter(unopened_since=last.unopened_since).update(unopened_since=None)
        news = of(snapshot, subscription)
        if news is None or (last and (last.kind, last.which) == (news.kind, news.which)):
            continue
        due_at = None if _is_known(snapshot, subscription) else now
        fields = {"kind": news.kind, "which": news.which, "version": snapshot.version}
        fresh = {**fields, "inviter": None, "noticed_at": now, "due_at": due_at, "tries": 0}
        with transaction.atomic():
            Push.objects.get_or_create(subscription=subscription, room_id=room.id, defaults=fresh)
            older = row.filter(version__lt=snapshot.version)
            older.exclude(kind=news.kind, which=news.which).update(**fresh)


def _people(room: RoomState) -> list[int]:
    return [seat.person_id for seat in room.seated if seat.person_id]


def _is_known(snapshot: Snapshot, subscription: Subscription) -> bool:
    """It happened before they asked to be told, or their own move brought it about."""
    room = snapshot.room
    if room.challenge:
        return False
    finished_at = Game.objects.values_list("finished_at", flat=True).get(id=room.game_id)
    if (finished_at or snapshot.changed_at) < subscription.since:
        return True
    if snapshot.game.pace.in_lockstep:  # a throw's moves are logged in table order
        return False
    last = LoggedMove.objects.filter(game=room.game_id).order_by("id").last()
    own = [seat.id for seat in own_seats(room, subscription)]
    return bool(last and last.player_id in own and not last.by_stand_in)


def invite(code: str, inviter: int, invited: Collection[int]) -> None:
    """Tells these people, once, that the inviter asks them to that room. They need have no seat."""
    snapshot, now = store.current(code), timezone.now()
    fields = {"kind": Push.Kind.INVITATION, "which": "", "inviter_id": inviter, "tries": 0}
    fresh = {**fields, "version": snapshot.version, "noticed_at": now, "due_at": now}
    for subscription in subscriptions.in_force().filter(access__person__in=invited):
        push, _ = Push.objects.get_or_create(
            subscription=subscription, room_id=snapshot.room.id, defaults=fresh
        )
        Push.objects.filter(id=push.id).exclude(kind=Push.Kind.INVITATION).update(**fresh)
