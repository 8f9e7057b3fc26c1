"""Rate limits, counted in Django's cache so that all workers share them through Redis.

A whole school is one address, so the limits for an address are wide.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from django.conf import settings
from django.core.cache import cache
from redis import RedisError

from games.common.devices import Visitor
from games.common.refusals import Refused

T = TypeVar("T")

MAX_MOVE_BYTES = 4 * 1024
MAX_REQUEST_BYTES = 2 * 1024 * 1024

_ends: dict[str, float] = {}


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    seconds: int

    def spend(self, who: str) -> None:
        # While Redis is away the games go on, unlimited.
        with suppress(RedisError):
            if self._count(self._key(who)) > self.most:
                raise too_fast()

    def is_spent(self, who: str) -> bool:
        with suppress(RedisError):
            return bool(cache.get(self._key(who), 0) >= self.most)
        return False

    def _count(self, key: str) -> int:
        try:
            return cache.incr(key)
        except ValueError:
            if not settings.REDIS_URL:
                _ends[key] = time.time() + self.seconds
            return 1 if cache.add(key, 1, self.seconds + 1) else cache.incr(key)

    def _key(self, who: str) -> str:
        return f"{self.name}:{who}:{int(time.time() // self.seconds)}"


MOVES = Limit("moves", 60, 1)
REACTIONS = Limit("reactions", 3, 10)
REARRANGING = Limit("rearranging", 10, 10)
SOCKETS = Limit("sockets", 120, 60)
WRONG_CODES = Limit("wrong", 40, 600)

ADDRESS_ROOMS = Limit("address-rooms", 600, 600)
ADDRESS_JOINS = Limit("address-joins", 3000, 600)
ADDRESS_SOCKETS = Limit("address-sockets", 6000, 60)
ADDRESS_WRONG_CODES = Limit("address-wrong", 600, 600)


def forget_old() -> None:
    """Redis drops a counter when it ends. The cache in memory would keep it, address and all."""
    now = time.time()
    for key in [key for key, end in _ends.copy().items() if end < now]:
        cache.delete(key)
        del _ends[key]


def too_fast() -> Refused:
    return Refused("too_fast", "Too many tries in a short time. Wait a little and try again.")


def look_up(visitor: Visitor, find: Callable[[], T], belongs: Callable[[T], bool]) -> T:
    """Find something by its code, counting the misses.

    Past the limit, right guesses are refused like wrong ones. A device that already belongs
    there always gets in, so one guesser cannot shut a whole school out of its games.
    """
    try:
        found = find()
    except Refused:
        WRONG_CODES.spend(visitor.device)
        ADDRESS_WRONG_CODES.spend(visitor.address)
        raise
    if not belongs(found) and (
        WRONG_CODES.is_spent(visitor.device) or ADDRESS_WRONG_CODES.is_spent(visitor.address)
    ):
        raise too_fast()
    return found
