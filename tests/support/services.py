"""Real PostgreSQL and Redis, started on loopback for a test and thrown away after it.

`python -m tests.support.services COMMAND...` runs a command with DATABASE_URL set to such a
PostgreSQL.
"""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from urllib.parse import urlsplit

import psycopg
import pytest
import redis

from tests.support.server import eventually, free_port

PASSWORD = "never-print-this"


def need(program, how_to_get):
    """The program's path. Without it the test is skipped, but in CI it fails."""
    # Debian keeps its servers off an ordinary user's PATH.
    debian = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    path = shutil.which(program) or shutil.which(program, path=os.pathsep.join(map(str, debian)))
    if not path:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{program} is not installed; get it with: {how_to_get}")
    return path


def as_ordinary_user():
    """Options for `subprocess`. PostgreSQL refuses root, and file permissions ignore it."""
    if os.name != "posix" or os.geteuid():
        return {}
    return {"user": 65534, "group": 65534, "extra_groups": []}


def sql(url, statement, *parameters):
    with psycopg.connect(url, autocommit=True) as database:
        cursor = database.execute(statement, parameters or None)
        return [] if cursor.description is None else cursor.fetchall()


def fresh_database(server_url=None):
    """The URL of a new, empty database on that PostgreSQL server; by default DATABASE_URL's."""
    server_url = server_url or os.environ["DATABASE_URL"]
    name = f"yahtzee_test_{secrets.token_hex(6)}"
    sql(server_url, f"CREATE DATABASE {name}")
    return urlsplit(server_url)._replace(path=f"/{name}").geturl()


class Service:
    """A subclass gives `prepare`, which returns the command, and `ping`."""

    stop_signal = signal.SIGTERM
    user = {}
    environment = None

    def __init__(self):
        self.port = free_port()
        self.process = None

    def __enter__(self):
        # Not under pytest's own folder, which another user cannot enter.
        self.folder = Path(tempfile.mkdtemp(prefix="yahtzee-service-"))
        try:
            if self.user:
                os.chown(self.folder, self.user["user"], self.user["group"])
            self.command = [str(part) for part in self.prepare()]
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        if self.process is None:
            with (self.folder / "log").open("ab") as log:
                self.process = subprocess.Popen(
                    self.command,
                    cwd=self.folder,
                    env=self.environment,
                    stdout=log,
                    stderr=log,
                    **self.user,
                )
            eventually(self._is_up, seconds=60)

    def _is_up(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        with suppress(OSError, psycopg.OperationalError, redis.ConnectionError):
            self.ping()
            return True

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()
            self.process = None


class Postgres(Service):
    # As in a crash: no checkpoint, so the next start recovers from the write-ahead log.
    stop_signal = getattr(signal, "SIGQUIT", signal.SIGTERM)
    user = as_ordinary_user()

    @property
    def url(self):
        return f"postgres://yahtzee:{PASSWORD}@127.0.0.1:{self.port}/postgres"

    def prepare(self):
        initdb = Path(need("initdb", "apt install postgresql, or brew install postgresql"))
        (self.folder / "password").write_text(PASSWORD)
        options = "-D data -U yahtzee --pwfile password -A scram-sha-256 -E UTF8 --no-locale -N"
        subprocess.run(
            [initdb, *options.split()], cwd=self.folder, check=True, stdout=DEVNULL, **self.user
        )
        # Only the process ever crashes here, never the machine, so fsync would prove nothing.
        options = f"-D data -h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync=off"
        return [initdb.with_name("postgres"), *options.split()]

    def ping(self):
        sql(self.url, "SELECT 1")


class Redis(Service):
    @property
    def url(self):
        return f"redis://:{PASSWORD}@127.0.0.1:{self.port}/0"

    def prepare(self):
        program = need("redis-server", "apt install redis-server, or brew install redis")
        options = f"--bind 127.0.0.1 --port {self.port} --requirepass {PASSWORD} --save"
        return [program, *options.split(), ""]

    def ping(self):
        self.ask("PING")

    def ask(self, *command):
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*command)


def main(command):
    if not command:
        sys.exit("usage: python -m tests.support.services COMMAND...")
    try:
        with Postgres() as postgres:
            environment = {**os.environ, "DATABASE_URL": fresh_database(postgres.url)}
            sys.exit(subprocess.call(command, env=environment))
    except (pytest.skip.Exception, pytest.fail.Exception) as missing:
        sys.exit(missing.msg)


if __name__ == "__main__":
    main(sys.argv[1:])
