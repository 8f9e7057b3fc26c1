"""The server's connections to PostgreSQL, on which no wait lasts. Commands have plain ones."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, Self, cast

import psycopg

# PostgreSQL ends a transaction whose machine has gone silent, and so frees its locks. Those who
# wait for such a lock wait longer than that, and an answer is awaited longer still.
IDLE_SECONDS, LOCK_SECONDS, ANSWER_SECONDS = 6, 8, 10

_waiting_since: dict["Connection", float] = {}
_lock = threading.Lock()


class Connection(psycopg.Connection[Any]):
    is_patient = False

    @classmethod
    def connect(cls, conninfo: str = "", **options: Any) -> Self:
        _start_watching()
        options["cursor_factory"] = Cursor
        connection = super().connect(conninfo, **options)
        # Not as options of the connection, which PgBouncer would refuse.
        connection.execute(
            f"SET idle_in_transaction_session_timeout = '{IDLE_SECONDS}s'; "
            f"SET lock_timeout = '{LOCK_SECONDS}s'"
        )
        return connection

    def lift_limits(self) -> None:
        self.is_patient = True
        self.execute("SET idle_in_transaction_session_timeout = 0; SET lock_timeout = 0")

    def commit(self) -> None:
        with _watched(self):
            super().commit()

    def rollback(self) -> None:
        with _watched(self):
            super().rollback()


class Cursor(psycopg.ClientCursor[Any]):
    def execute(self, *args: Any, **kwargs: Any) -> Self:
        with _watched(cast(Connection, self.connection)):
            return super().execute(*args, **kwargs)


@contextmanager
def _watched(connection: Connection) -> Iterator[None]:
    _waiting_since[connection] = time.monotonic()
    try:
        yield
    finally:
        with _lock:
            del _waiting_since[connection]


@cache
def _start_watching() -> None:
    threading.Thread(target=_hang_up_on_silence, name="postgresql", daemon=True).start()


def _hang_up_on_silence() -> None:
    """No timeout of PostgreSQL's or of TCP's ends the wait for a frozen server, whose kernel
    still answers."""
    while True:
        time.sleep(0.5)
        with _lock:
            for connection, since in _waiting_since.copy().items():
                if time.monotonic() - since > ANSWER_SECONDS and not connection.is_patient:
                    with (
                        suppress(OSError, psycopg.Error),
                        socket.socket(fileno=socket.dup(connection.fileno())) as same,
                    ):
                        same.shutdown(socket.SHUT_RDWR)
