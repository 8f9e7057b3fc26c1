"""A real `yahtzee serve` in a child process, on loopback."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import django
import httpx
import psutil
from filelock import FileLock

from tests.support.forking import Fork, run_forked
from tools.services import free_port

ROOT = Path(__file__).parents[2]
YAHTZEE = [sys.executable, "-m", "yahtzee_site"]


def eventually(check, seconds=20, every=0.05):
    """The first truthy result of `check`. The limit only stops a hang; it measures nothing."""
    give_up = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up, "the awaited thing never happened"
        time.sleep(every)
    return result


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def clean_environment(**extra):
    """Without the settings of the test run itself."""
    own = ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE", "YAHTZEE_DATA_DIR")
    own += ("PYTHONDONTWRITEBYTECODE",)  # with it, each start may compile every library again
    return {name: value for name, value in os.environ.items() if name not in own} | extra


def yahtzee(*arguments, cwd=None, **environment):
    return run_forked([*YAHTZEE, *map(str, arguments)], clean_environment(**environment), cwd)


def migrate(**environment):
    command = [sys.executable, ROOT / "manage.py", "migrate", "-v0"]
    subprocess.run(command, env=clean_environment(**environment), check=True)


@cache
def empty_database():
    """Its bytes. Migrating takes seconds, so it is done once for this Python and these
    migrations."""
    sources = [path.read_bytes() for path in sorted(ROOT.glob("games/**/migrations/*.py"))]
    versions = f"{sys.prefix} {django.__version__} {sqlite3.sqlite_version}".encode()
    name = sha256(b"".join([versions, *sources])).hexdigest()[:16]
    kept = Path(gettempdir(), f"yahtzee-test-{name}.db")
    with FileLock(f"{kept}.lock"), TemporaryDirectory() as folder:
        if not kept.exists():
            migrate(YAHTZEE_DATA_DIR=folder)
            Path(folder, "games.db").replace(kept)
    return kept.read_bytes()


def migrated(data_dir):
    """The folder, with an empty database in it unless it has one."""
    data_dir.mkdir(exist_ok=True)
    if not (data_dir / "games.db").exists():
        (data_dir / "games.db").write_bytes(empty_database())
    return data_dir


class Server:
    def __init__(self, data_dir, *options, command=None, cwd=None, afresh=False, **environment):
        """Unless it is started `afresh`, it is a `Fork`."""
        self.data_dir, self.port, self.cwd, self.afresh = data_dir, free_port(), cwd, afresh
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = clean_environment(YAHTZEE_DATA_DIR=str(data_dir), **environment)
        serve = [*YAHTZEE, "serve", "--host", "127.0.0.1", "--port", "{port}", *options]
        self.command = [str(part).format(port=self.port) for part in command or serve]
        self.log_path = data_dir.parent / f"server-{self.port}.log"
        if not (command or environment.get("DATABASE_URL")):
            migrated(data_dir)

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        how = {"env": self.environment, "cwd": self.cwd}
        with self.log_path.open("ab") as log:
            if self.afresh:
                self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **how)
            else:
                self.process = Fork(self.command, stdout=log.name, stderr=log.name, **how)
        eventually(self._is_up, seconds=60)

    def _is_up(self):
        assert self.process.poll() is None, self.log()
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success

    def kill(self):
        """As `kill -9` does, to the server and whatever it started."""
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(self.process.pid)
            for process in [parent, *parent.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def log(self):
        return self.log_path.read_text(errors="replace")

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(self.data_dir / "games.db", timeout=20)) as database, database:
            return database.execute(statement, parameters).fetchall()
