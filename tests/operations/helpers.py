import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import httpx

from tests.support.device import Device, own_move
from tests.support.server import YAHTZEE, Server, clean_environment, migrated, yahtzee
from tools.services import PASSWORD, free_port


def refusal(result):
    """The one line that a failed command printed."""
    assert result.returncode == 1, result
    assert result.stderr.startswith("yahtzee: ") and result.stderr.count("\n") == 1, result.stderr
    assert PASSWORD not in result.stdout + result.stderr
    return result.stderr


def succeeds(result):
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def serve(data_dir, *options, **environment):
    """For a server that is expected not to start."""
    usual = ("--host", "127.0.0.1", "--port", free_port(), "--data-dir", data_dir)
    return yahtzee("serve", *usual, *options, **environment)


def run(*command, cwd=None, environment=None, **options):
    return subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        env=clean_environment(**environment or {}),
        capture_output=True,
        text=True,
        timeout=120,
        **options,
    )


def altered(change, *arguments):
    """The real command, after a line of Python has changed `yahtzee_site.serving.server`."""
    program = (
        "import django, os; os.environ['DJANGO_SETTINGS_MODULE'] = 'yahtzee_site.settings'; "
        f"django.setup(); from yahtzee_site import cli; "
        f"from yahtzee_site.serving import server; {change}; cli.main()"
    )
    return [sys.executable, "-c", program, *arguments]


def altered_server(data_dir, change, **how):
    options = ["serve", "--host", "127.0.0.1", "--port", "{port}"]
    return Server(migrated(data_dir), command=altered(change, *options), **how)


def yahtzee_on_a_small_disk(most_bytes, *arguments):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    no_cut_bytecode = {"PYTHONDONTWRITEBYTECODE": "1"}
    return run(*YAHTZEE, *arguments, environment=no_cut_bytecode, preexec_fn=limit)


def query(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def contents(path):
    """Every table's rows, less those that change with no move."""
    tables = query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    left_out = ("django_migrations", "games_lease", "games_presence", "sqlite_sequence")
    return {name: _rows(path, name) for (name,) in tables if name not in left_out}


def _rows(path, table):
    """By the columns' names, since a migration may have changed their order."""
    columns = [column for _, column, *_ in query(path, f"PRAGMA table_info({table})")]
    rows = query(path, f"SELECT * FROM {table} ORDER BY 1")
    return [dict(zip(columns, row, strict=True)) for row in rows]


def schema(path):
    """Each table's columns and constraints in any order, and each index."""
    found = query(path, "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL")
    return {name: sorted(re.split(r", | \(|\)", statement)) for name, statement in found}


def spoil_a_page(path):
    """Overwrites the start of the table of moves. The file still opens."""
    [(page,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'games_move'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 100)


def data_folder_with(backup, folder):
    folder.mkdir()
    shutil.copy(backup, folder / "games.db")
    return folder


def at(url, device):
    """The same phone, talking to another server."""
    moved = Device(url)
    moved.http.cookies = httpx.Cookies(device.http.cookies)
    return moved


def open_room_socket(connection, url, code):
    """Makes a watcher's socket of a plain connection, and reads no further."""
    host = url.partition("://")[2]
    connection.sendall(
        f"GET /ws/r/{code}/ HTTP/1.1\r\nHost: {host}\r\nOrigin: {url}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    assert connection.recv(12) == b"HTTP/1.1 101"


def waiting_to_move(code, devices):
    """A device whose turn it is, and a move for it."""
    moves = ((device, own_move(device.state(code))) for device in devices)
    return next((device, move) for device, move in moves if move)


@contextmanager
def frozen(service):
    service.freeze()
    try:
        yield
    finally:
        service.thaw()
