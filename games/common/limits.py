"""Rate limits, which all workers share through Redis.

A whole school is one address, so the limits for an address are wide.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from typing import TypeVar

from cachetools import TTLCache
from django.conf import settings
from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError

from games.common.devices import Visitor
from games.common.refusals import Refused

T = TypeVar("T")

MAX_MOVE_BYTES = 4 * 1024
MAX_REQUEST_BYTES = 2 * 1024 * 1024

_WAITS = {"socket_timeout": 1, "socket_connect_timeout": 1}
counters = RedisStorage(settings.REDIS_URL, **_WAITS) if settings.REDIS_URL else MemoryStorage()  # type: ignore[arg-type]


class Limit:
    def __init__(self, name: str, most: int, seconds: int) -> None:
        self.name, self.most, self.seconds = name, most, seconds
        self._rate = RateLimitItemPerSecond(most, seconds, name)
        self._limiter = FixedWindowRateLimiter(counters)

    def spend(self, who: str) -> None:
        with suppress(RedisError):  # while Redis is away the games go on, unlimited
            if not self._limiter.hit(self._rate, who):
                raise too_fast()

    def is_spent(self, who: str) -> bool:
        with suppress(RedisError):
            return not self._limiter.test(self._rate, who)
        return False


class EachSecond:
    """For moves on one process. `MemoryStorage` starts a thread for nearly every count, which is a
    tenth of what a move costs."""

    def __init__(self, most: int) -> None:
        self.most, self.seconds = most, 1
        self.counts: TTLCache[str, Iterator[int]] = TTLCache(100_000, ttl=self.seconds)
        self._lock = threading.Lock()

    def spend(self, who: str) -> None:
        with self._lock:
            if next(self.counts.setdefault(who, count())) >= self.most:
                raise too_fast()


MOVES = Limit("moves", 60, 1) if settings.REDIS_URL else EachSecond(60)
REACTIONS = Limit("reactions", 3, 10)
REARRANGING = Limit("rearranging", 10, 10)
OWN_THINGS = Limit("own-things", 30, 60)
SOCKETS = Limit("sockets", 120, 60)
WRONG_CODES = Limit("wrong", 40, 600)

ADDRESS_ROOMS = Limit("address-rooms", 600, 600)
ADDRESS_JOINS = Limit("address-joins", 3000, 600)
ADDRESS_SOCKETS = Limit("address-sockets", 6000, 60)
ADDRESS_WRONG_CODES = Limit("address-wrong", 600, 600)


def forget_old() -> None:
    """Memory drops its ended counters, addresses and all, only when it counts something."""
    if not settings.REDIS_URL:
        counters.incr("tidying", 1)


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
