"""The latest snapshot of each room, and claiming its next version.

The cache is never trusted: each use compares its version with the database's, so it stays right
however many processes serve the room.
"""

import threading
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from functools import partial
from weakref import WeakValueDictionary

from cachetools import TTLCache
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet

from games.common import is_code, no_such_room
from games.models import Room, rows
from games.state.loading import read, read_all
from games.state.snapshots import Snapshot

# A room stays cached while a socket holds its snapshot, and for a while after it was made.
_latest: WeakValueDictionary[str, Snapshot] = WeakValueDictionary()
_held: TTLCache[str, Snapshot] = TTLCache(maxsize=20_000, ttl=30)
_latest_lock = threading.Lock()


def remember(snapshot: Snapshot) -> None:
    with _latest_lock:
        _latest[snapshot.room.code] = _held[snapshot.room.code] = snapshot


def cached(code: str) -> Snapshot | None:
    """It may be out of date."""
    return _latest.get(code)


def current(code: str) -> Snapshot:
    version = rows.number(Room, "version", code=code) if is_code(code) else None
    if version is None:
        raise no_such_room()
    return _at_least(code, version)


def current_of(codes: Collection[str]) -> dict[str, Snapshot]:
    """Those of the rooms that exist. One query, and more only for a room that is not cached."""
    versions = Room.objects.filter(code__in=codes).values_list("code", "version")
    return {code: _at_least(code, version) for code, version in versions}


def _at_least(code: str, version: int) -> Snapshot:
    snapshot = _latest.get(code)
    if snapshot is None or snapshot.version < version:
        snapshot = _read_settled(code)
        transaction.on_commit(partial(remember, snapshot))
    return snapshot


def claim(code: str, now: datetime) -> Snapshot:
    """Take the room's next version, which locks the room until the transaction ends."""
    last = _latest.get(code)
    if not (last and _take_next_version(last, now)):
        if not is_code(code):
            raise no_such_room()
        lock(code)
        last = read(code)
        _take_next_version(last, now)
    return _claimed(last, now)


def claim_all(rooms: QuerySet[Room], now: datetime) -> list[Snapshot]:
    """As `claim`, for many rooms at once, in the order of their ids."""
    locked = rooms.select_for_update(no_key=True, of=["self"]).order_by("id")
    at = {
        code: (id_, version) for code, id_, version in locked.values_list("code", "id", "version")
    }
    last = {c: s for c in at if (s := _latest.get(c)) and (s.room.id, s.version) == at[c]}
    last |= read_all(at.keys() - last.keys())
    Room.objects.filter(code__in=list(at)).update(version=F("version") + 1, changed_at=now)
    return [_claimed(last[code], now) for code in at]


def _claimed(last: Snapshot, now: datetime) -> Snapshot:
    return replace(last, version=last.version + 1, changed_at=now, quiet_for=now - last.changed_at)


def lock(code: str) -> None:
    Room.objects.select_for_update().filter(code=code).exists()


def lock_if_free(code: str) -> bool:
    """With no wait, since whoever has it may be a machine that has been lost."""
    free = Room.objects.select_for_update(skip_locked=True, no_key=True)
    return settings.EMBEDDED_DATABASE or free.filter(code=code).exists()


def _take_next_version(last: Snapshot, now: datetime) -> bool:
    unchanged = {"id": last.room.id, "version": last.version}
    return bool(rows.update(Room, unchanged, version=last.version + 1, changed_at=now))


def _read_settled(code: str) -> Snapshot:
    """Reading takes several queries and no lock, so start again if a move fell between them."""
    while True:
        snapshot = read(code)
        if rows.number(Room, "version", code=code) == snapshot.version:
            return snapshot


def outdate(rooms: QuerySet[Room]) -> None:
    """Locks many rooms whose rows are about to be changed in bulk. Every process reads them again,
    and their pages follow at the next sweep."""
    Room.objects.filter(id__in=rooms.values("id")).update(
        version=F("version") + 1, arranged=F("version") + 1
    )
