"""Keeps one room's failure from stopping the others."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import TTLCache
from django import db

from games.common import Refused

log = logging.getLogger(__name__)

DATABASE_AWAY = (db.OperationalError, db.InterfaceError, db.InternalError)
resting: TTLCache[str, bool] = TTLCache(10_000, ttl=10)
"""The rooms that have just failed."""


@contextmanager
def alone(code: str) -> Iterator[None]:
    try:
        yield
    except Refused:
        pass  # the room changed or went in the meantime
    except DATABASE_AWAY:
        raise
    except Exception:
        log.exception("The clock failed in the room whose code begins with %s", code[:3])
        resting[code] = True
