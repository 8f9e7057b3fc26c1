"""A clap or a nudge. It is no change to the room, and is shown once."""

import secrets
import time

from games.common import limits
from games.live import Frame, hub
from games.models import Room
from games.state import Snapshot, store

KEPT_FOR_POLLS = 4


def react(code: str, device: str, player: int, sign: str) -> Snapshot:
    snapshot = store.current(code)
    snapshot.room.own_seat(device, player)
    limits.REACTIONS.spend(device)
    frame: Frame = {"type": "reaction", "player": player, "sign": sign}
    frame |= {"id": secrets.token_hex(4), "at": round(time.time() * 1000)}
    Room.objects.filter(code=code).update(reactions=[*latest(code), frame][-KEPT_FOR_POLLS:])
    hub.announce(snapshot.room.page, frame)
    return snapshot


def latest(code: str) -> list[Frame]:
    return Room.objects.filter(code=code).values_list("reactions", flat=True).first() or []
