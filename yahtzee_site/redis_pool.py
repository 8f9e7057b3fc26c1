"""Under ASGI, Django builds its cache anew for each request. This spares each a new connection."""

from functools import cache
from typing import Any

from redis import ConnectionPool


class SharedPool:
    @staticmethod
    @cache
    def from_url(url: str, **options: Any) -> ConnectionPool:
        return ConnectionPool.from_url(url, **options)
