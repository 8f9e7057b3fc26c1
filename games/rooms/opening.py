"""Opening a room, and finding it again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from games.common import Refused, Visitor, limits
from games.common.codes import new_code
from games.models import Challenge, Deal, Event, Game, Group, Player, Room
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
    """One box on the first page takes every kind of code, so no two are alike."""
    code = new_code()
    coded = (Room, Event, Challenge, Group)
    taken = any(model.objects.filter(code=code).exists() for model in coded)
    return free_code() if taken else code


def find_room(code: str, visitor: Visitor) -> Snapshot:
    """Every page, poll and socket of a room comes in by this one door."""
    snapshot = limits.look_up(
        visitor, lambda: store.current(code), lambda found: found.room.knows(visitor.device)
    )
    if snapshot.room.is_hidden_from(visitor.device):
        raise Refused(
            "forbidden", "This is somebody's own go at a challenge. Ask for the challenge's link."
        )
    return snapshot
