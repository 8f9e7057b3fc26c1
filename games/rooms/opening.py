"""Opening a room, and finding it again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from games.common import Visitor, limits
from games.common.codes import new_code
from games.models import Deal, Event, Game, Player, Room
from games.state import Snapshot, store


@dataclass(frozen=True)
class Newcomer:
    name: str = ""
    device: str = ""
    bot: str = ""


@transaction.atomic
def open_room(people: Sequence[Newcomer], deal: Deal | None = None, **options: Any) -> Room:
    """A new room with these people seated, in this order. `options` are the `Room`'s fields."""
    room = Room.objects.create(code=free_code(), **options)
    game = Game(room=room, number=1, rules=room.rules, pace=room.pace, dice=room.dice, deal=deal)
    game.seed = deal.seed if deal else game.seed
    game.save()
    for seat, person in enumerate(people, start=1):
        Player.objects.create(game=game, seat=seat, position=seat, **vars(person))
    return room


def free_code() -> str:
    """One box on the first page takes a room's code or an event's, so no two are alike."""
    code = new_code()
    taken = any(model.objects.filter(code=code).exists() for model in (Room, Event))
    return free_code() if taken else code


def find_room(code: str, visitor: Visitor) -> Snapshot:
    return limits.look_up(
        visitor, lambda: store.current(code), lambda found: found.room.knows(visitor.device)
    )


def unfinished_rooms(device: str) -> list[Snapshot]:
    """Where this device has a seat in a game that is not over, the latest first."""
    seats = Player.objects.filter(device=device, game__finished_at=None).exclude(status="left")
    codes = seats.order_by("-game__room__changed_at").values_list("game__room__code", flat=True)
    found = store.current_of(list(codes[:20])).values()
    return sorted(found, key=lambda snapshot: snapshot.changed_at, reverse=True)
