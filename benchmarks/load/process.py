"""A server under test: a child process on loopback, and what it has used."""

import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
import psutil

from tools.services import family, free_port

HOST = "127.0.0.1"
# Not the temporary folder, which may be in memory, where writing to "disk" costs nothing.
CACHE = platformdirs.user_cache_path("yahtzee-benchmark")
START_SECONDS = 120


@contextmanager
def data_folder() -> Iterator[Path]:
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE, prefix="data-") as folder:
        yield Path(folder)


def cpu_seconds(pid: int) -> float:
    """User and system time, of all its threads and of any process it has started."""
    return sum(sum(process.cpu_times()[:4]) for process in family(pid))


class Process:
    """`{port}` in the command stands for a free port."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self.port = free_port()
        self.address = f"{HOST}:{self.port}"
        self._command = [part.replace("{port}", str(self.port)) for part in command]
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("YAHTZEE_", "DATABASE_URL", "REDIS_URL"))
        }
        self._environment = {**inherited, **environment}

    def __enter__(self) -> "Process":
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def start(self) -> None:
        self._child = psutil.Popen(self._command, env=self._environment, stdout=subprocess.DEVNULL)
        give_up = time.monotonic() + START_SECONDS
        while self._child.poll() is None and time.monotonic() < give_up:
            with suppress(ConnectionRefusedError), socket.create_connection((HOST, self.port)):
                return
            time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"{' '.join(self._command)} did not start")

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            for process in self.family():
                process.kill()
        self._child.wait()

    def cpu_seconds(self) -> float:
        return cpu_seconds(self._child.pid)

    def memory_bytes(self) -> int:
        return sum(process.memory_info().rss for process in self.family())

    def family(self) -> list[psutil.Process]:
        return family(self._child.pid)
