"""Real PostgreSQL and Redis on loopback, for tests, the soak and the benchmark to throw away."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil
import psycopg
import redis

PASSWORD = "never-print-this"
START_SECONDS = 60


def find(program: str) -> Path:
    # Debian keeps its servers off an ordinary user's PATH.
    debian = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    path = shutil.which(program) or shutil.which(program, path=os.pathsep.join(map(str, debian)))
    if not path:
        raise FileNotFoundError(f"{program} is not installed")
    return Path(path)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def as_ordinary_user() -> dict[str, Any]:
    """Options for `subprocess`. PostgreSQL refuses root, and file permissions ignore it."""
    if os.name != "posix" or os.geteuid():
        return {}
    return {"user": 65534, "group": 65534, "extra_groups": []}


def family(pid: int) -> list[psutil.Process]:
    """A process and all that it has started."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    return []


def signal_all(pid: int, number: int) -> None:
    for process in family(pid):
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


class Service(ABC):
    stop_signal: int = signal.SIGTERM
    user: dict[str, Any] = {}
    environment: dict[str, str] | None = None

    def __init__(self) -> None:
        self.port = free_port()
        self.process: subprocess.Popen[bytes] | None = None

    @abstractmethod
    def prepare(self) -> Sequence[object]:
        """Fills the folder, and gives the command."""

    @abstractmethod
    def ping(self) -> None: ...

    def __enter__(self) -> Self:
        # Another user can enter /var/tmp, and unlike /tmp it is on a disk.
        self.folder = Path(tempfile.mkdtemp(prefix="yahtzee-service-", dir="/var/tmp"))
        try:
            if self.user:
                os.chown(self.folder, self.user["user"], self.user["group"])
            self.command = [str(part) for part in self.prepare()]
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    @property
    def pid(self) -> int:
        assert self.process
        return self.process.pid

    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def start(self) -> None:
        if self.process:
            return None
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=self.environment,
                stdout=log,
                stderr=log,
                **self.user,
            )
        give_up = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < give_up:
            with suppress(OSError, psycopg.OperationalError, redis.ConnectionError):
                return self.ping()
            time.sleep(0.05)
        raise RuntimeError(f"{self.command[0]} did not start:\n{self.log()}")

    def stop(self) -> None:
        if self.process:
            self.thaw()
            self.process.send_signal(self.stop_signal)
            self.process.wait()
            self.process = None

    def freeze(self) -> None:
        """Its connections stay open, and nothing answers on them."""
        signal_all(self.pid, signal.SIGSTOP)

    def thaw(self) -> None:
        signal_all(self.pid, signal.SIGCONT)


class Postgres(Service):
    # As in a crash: no checkpoint, so the next start recovers from the write-ahead log.
    stop_signal = getattr(signal, "SIGQUIT", signal.SIGTERM)
    user = as_ordinary_user()

    def __init__(self, *settings: str) -> None:
        """By default it skips fsync, which proves nothing where only processes crash."""
        super().__init__()
        self._settings = ["unix_socket_directories=", "fsync=off", *settings]
        self.url = f"postgres://yahtzee:{PASSWORD}@127.0.0.1:{self.port}/postgres"

    def prepare(self) -> Sequence[object]:
        initdb = find("initdb")
        (self.folder / "password").write_text(PASSWORD)
        options = "-D data -U yahtzee --pwfile password -A scram-sha-256 -E UTF8 --no-locale -N"
        how = {"cwd": self.folder, "stdout": subprocess.DEVNULL, **self.user}
        subprocess.run([initdb, *options.split()], check=True, **how)
        listening = f"-D data -h 127.0.0.1 -p {self.port}".split()
        return [initdb.with_name("postgres"), *listening, *(f"--{s}" for s in self._settings)]

    def ping(self) -> None:
        psycopg.connect(self.url).close()


class Redis(Service):
    @property
    def url(self) -> str:
        return f"redis://:{PASSWORD}@127.0.0.1:{self.port}/0"

    def prepare(self) -> Sequence[object]:
        options = f"--bind 127.0.0.1 --port {self.port} --requirepass {PASSWORD} --save"
        return [find("redis-server"), *options.split(), ""]

    def ping(self) -> None:
        self.ask("PING")

    def ask(self, *command: object) -> Any:
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*command)
