"""Who is on which page. Kept in the database as a lease, so that it holds across processes and
needs no goodbye, which a killed server or a sleeping phone never gives."""

import threading
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from games.devices import DEVICE_ID_LENGTH
from games.models import Presence

HERE_FOR = timedelta(seconds=10)
KEPT_FOR = timedelta(days=1)

_lock = threading.Lock()
_noted: defaultdict[str, set[str]] = defaultdict(set)
_stored: set[str] = set()


def note(page: str, device: str) -> None:
    """The device has just asked for the page. The next sweep stores that."""
    with _lock:
        _noted[page].add(device)


def noted() -> dict[str, set[str]]:
    with _lock:
        return {page: set(devices) for page, devices in _noted.items()}


def store(present: dict[str, set[str]], now: datetime) -> None:
    global _stored
    keys = {page + device for page, devices in present.items() for device in devices}
    again = keys & _stored
    if Presence.objects.filter(key__in=again).update(seen_at=now) < len(again):
        again = set()  # some have been forgotten since
    Presence.objects.bulk_create(
        # Sorted, so that two workers lock the same rows in the same order.
        [Presence(key, key[:-DEVICE_ID_LENGTH], now) for key in sorted(keys - again)],
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=["seen_at"],
    )
    _stored = keys
    with _lock:
        for page in _noted.keys() & present.keys():
            _noted[page] -= present[page]
            if not _noted[page]:
                del _noted[page]


def here(page: str, within: timedelta = HERE_FOR) -> set[str]:
    return seen_on([page], timezone.now() - within)[page]


def seen_on(pages: Collection[str], since: datetime) -> dict[str, set[str]]:
    with _lock:
        seen = {page: set(_noted.get(page, ())) for page in pages}
    rows = Presence.objects.filter(page__in=pages, seen_at__gte=since)
    for key in rows.values_list("key", flat=True):
        seen[key[:-DEVICE_ID_LENGTH]].add(key[-DEVICE_ID_LENGTH:])
    return seen


def forget_old(now: datetime) -> None:
    Presence.objects.filter(seen_at__lt=now - KEPT_FOR).delete()
