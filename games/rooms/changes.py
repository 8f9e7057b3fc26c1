"""A change is one transaction on a claimed room, which is told only after the commit."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games import models
from games.common import Refused
from games.engine.moves import Move
from games.live import hub
from games.models import rows
from games.rooms import throws
from games.state import Snapshot, deadlines, loading, store
from games.state.writing import record


@transaction.atomic
def rearrange(code: str, change: Callable[[Snapshot], object]) -> Snapshot:
    """Any change that is not a turn's move. `change` writes to the locked room, or refuses."""
    before = store.claim(code, timezone.now())
    change(before)
    changed = reread(before)
    thrown = throws.go_on(changed)
    return publish(before, changed if thrown is changed else reread(before), tell_event=True)


def rearrange_if_there(code: str, change: Callable[[Snapshot], object]) -> None:
    """For one room of many, which may have been deleted since they were listed."""
    try:
        rearrange(code, change)
    except Refused as refusal:
        if refusal.code != "not_found":
            raise


@transaction.atomic
def adjust(code: str, change: Callable[[Snapshot], object]) -> None:
    """As `rearrange`, for the clock's own changes, which make nobody's next move stale."""
    before = store.claim(code, timezone.now())
    change(before)
    publish(before, loading.read(code), tell_event=True)


def reread(snapshot: Snapshot) -> Snapshot:
    rows.update(models.Room, {"id": snapshot.room.id}, arranged=snapshot.version)
    return loading.read(snapshot.room.code)


def reread_all(codes: list[str]) -> dict[str, Snapshot]:
    """As `reread`, for many claimed rooms at once."""
    models.Room.objects.filter(code__in=codes).update(arranged=F("version"))
    return loading.read_all(codes)


def publish(
    before: Snapshot, after: Snapshot, *, tell_event: bool, until: datetime | None = None
) -> Snapshot:
    """A class game says `until` when its players may choose."""
    stored = after.due
    due = dict.fromkeys(after.active, until) if until else deadlines.due_times(before, after)
    after = replace(after, due=due)
    for player_id in stored.keys() | after.due.keys():
        if stored.get(player_id) != after.due.get(player_id):
            rows.update(models.Player, {"id": player_id}, due_at=after.due.get(player_id))
    deadline = deadlines.next_deadline(after)
    if deadline != deadlines.next_deadline(before):
        rows.update(models.Room, {"id": after.room.id}, deadline=deadline)
    transaction.on_commit(partial(_tell, after, tell_event))
    return after


def finish_move(before: Snapshot, after: Snapshot, move: Move) -> Snapshot:
    """After a turn's move: end the game if another round will not fit, and tell the room."""
    game = after.game
    round_begins = game.round > before.game.round and not game.finished and game.turn_limit is None
    if round_begins and not deadlines.next_round_fits(after.room, game, after.changed_at):
        after = record(after, Move("end_early"))
    if after.game.finished or _ending(after) != _ending(before):
        after = reread(after)
    is_news = move.action not in ("roll", "hold") or after.room.policy.follows_class
    return publish(before, after, tell_event=is_news)


def _ending(snapshot: Snapshot) -> tuple[bool, int | None]:
    return snapshot.game.finished, snapshot.game.turn_limit


def _tell(snapshot: Snapshot, tell_event: bool) -> None:
    store.remember(snapshot)
    hub.announce(snapshot.room.page, snapshot)
    if tell_event and snapshot.room.event:
        hub.announce(snapshot.room.event)
