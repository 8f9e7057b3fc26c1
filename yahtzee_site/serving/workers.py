"""Several server processes on one listening socket. POSIX only.

The parent serves nothing: it replaces workers that end. Each worker is this module, run with the
socket's number.
"""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import django
from django.conf import settings

from yahtzee_site.startup import seldom_collecting

log = logging.getLogger("yahtzee_site.serving.workers")

FIRST_WAIT_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 30
# A worker that lived this long was not failing at its start, so its successor need not wait long.
SETTLED_SECONDS = 30
STOP_SECONDS = 8


class Slot:
    """The place of one worker, and of those that replace it."""

    def __init__(self, listener: socket.socket) -> None:
        self.listener = listener
        self.process: subprocess.Popen[bytes] | None = None
        self.start_at = time.monotonic()
        self.wait = FIRST_WAIT_SECONDS

    def tend(self) -> None:
        if self.process is None and time.monotonic() >= self.start_at:
            try:
                self.process = _start_worker(self.listener)
            except OSError as error:
                self._try_again(f"A worker could not start ({error.strerror})")
        elif self.process and (status := self.process.poll()) is not None:
            self.process.communicate()  # closes the pipe
            self._try_again(f"Worker {self.process.pid} ended with status {status}")

    def _try_again(self, reason: str) -> None:
        now = time.monotonic()
        if now - self.start_at > SETTLED_SECONDS:
            self.wait = FIRST_WAIT_SECONDS
        log.warning("%s; starting another in %g s", reason, self.wait)
        self.process, self.start_at = None, now + self.wait
        self.wait = min(self.wait * 2, LONGEST_WAIT_SECONDS)


def _start_worker(listener: socket.socket) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", "yahtzee_site.serving.workers", str(listener.fileno())],
        cwd=Path(__file__).parents[2],  # so that it imports this very copy
        stdin=subprocess.PIPE,
        pass_fds=[listener.fileno()],
        start_new_session=True,  # Ctrl+C reaches the parent alone
    )


def supervise(listener: socket.socket, count: int) -> None:
    """Runs until it is interrupted."""
    slots = [Slot(listener) for _ in range(count)]
    try:
        while True:
            for slot in slots:
                slot.tend()
            time.sleep(0.2)
    finally:
        _stop([slot.process for slot in slots if slot.process])


def _stop(processes: list[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    give_up = time.monotonic() + STOP_SECONDS
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(give_up - time.monotonic())
        process.kill()


def _end_with_parent() -> None:
    """The parent never writes to the pipe, so the read returns only when the parent is gone."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(STOP_SECONDS)
    os._exit(1)


def _work(descriptor: int) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with seldom_collecting():
        django.setup()
        from yahtzee_site.serving.server import run_server

    listener = socket.socket(fileno=descriptor)
    settings.LISTENS_ON = listener.getsockname()[0]
    run_server(listener, lambda: log.info("Worker is ready"))


if __name__ == "__main__":
    _work(int(sys.argv[1]))
