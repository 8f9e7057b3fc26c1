"""How sockets and the clock reach the database from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer at a time, and queueing here is cheaper than queueing on its lock.
_threads = ThreadPoolExecutor(1 if settings.EMBEDDED_DATABASE else 4, "database")


async def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Like Channels' `database_sync_to_async`, but SQLite's connection is kept open."""

    def job() -> T:
        try:
            return work(*args, **kwargs)
        except Error:
            connection.close()
            raise
        finally:
            if not settings.EMBEDDED_DATABASE:
                connection.close()  # back to the pool

    return await asyncio.get_running_loop().run_in_executor(_threads, job)
