"""How the event loop reaches the database, and whether that works."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, connection, transaction
from django.utils import timezone

from games.models import Lease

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


def can_be_written() -> bool:
    """Tried with a real commit, since a database that is locked or full can still be read."""
    try:
        if settings.EMBEDDED_DATABASE:
            connection.cursor().execute("PRAGMA busy_timeout = 2000")
        with transaction.atomic():
            Lease.objects.create(renewed_at=timezone.now()).delete()
    except Error:
        return False
    finally:
        connection.close()  # and with it that short patience
    return True


def overwrite_deleted() -> None:
    """SQLite zeroes what is deleted, but keeps the old pages until its log is written back."""

    def empty_the_log() -> None:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    if connection.vendor == "sqlite":
        transaction.on_commit(empty_the_log, robust=True)
