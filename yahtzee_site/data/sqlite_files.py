"""Checking and copying SQLite files, through SQLite: a plain copy can miss its write-ahead log."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

SIDE_FILES = ("-wal", "-shm", "-journal")
# Without it, macOS calls a write done while it is still in the drive's own memory.
FULL_SYNC = "PRAGMA fullfsync=ON"


def with_side_files(path: Path) -> list[Path]:
    return [path, *(Path(f"{path}{ending}") for ending in SIDE_FILES)]


def dated_name(beside: Path, label: str) -> Path:
    return beside.with_name(f"{label}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db")


@contextmanager
def opened(path: Path, how: str = "mode=rw", timeout: float = 20) -> Iterator[sqlite3.Connection]:
    """By default the file must exist. `how` is the query of SQLite's URI."""
    # Not `as_uri`: it makes a host of a network share's server, and SQLite refuses any host.
    address = f"file:{quote(os.fsencode(path), safe='')}?{how}"
    with closing(sqlite3.connect(address, timeout=timeout, uri=True)) as database:
        database.execute(FULL_SYNC)
        yield database


def is_whole(path: Path, check: str = "integrity_check") -> bool:
    try:
        with opened(path) as database:
            return bool(database.execute(f"PRAGMA {check}(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if means_damage(error):
            return False
        raise


def means_damage(error: BaseException | None) -> bool:
    """As opposed to a full disk, a lock or a missing permission."""
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_open_elsewhere(path: Path) -> bool:
    """In WAL mode even an idle connection keeps others from the exclusive lock."""
    with opened(path, timeout=0) as database:
        try:
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorname == "SQLITE_BUSY"
    return False


@contextmanager
def held_open(path: Path) -> Iterator[None]:
    """The first to open the file has to write beside it. With this, reading needs no free space."""
    with opened(path) as database:
        database.execute("PRAGMA schema_version").fetchall()
        yield


def copy(source: Path, target: Path) -> None:
    """Of one moment, whoever is writing, and in one transaction: all of it arrives or none."""
    with opened(source) as reading, opened(target, "mode=rwc") as writing:
        reading.backup(writing)


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=".yahtzee-unfinished-", dir=folder) as scratch:
        path = Path(scratch) / "games.db"
        path.touch(mode=0o600)  # it will hold names, and the seeds of unfinished games
        yield path


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """A database to fill. It gets its name only once it is whole, single and on the disk."""
    with scratch_file(target.parent) as path:
        yield path
        with opened(path) as database:
            database.execute("PRAGMA journal_mode=DELETE")
        if not is_whole(path):
            raise sqlite3.DatabaseError("database disk image is malformed")
        with path.open("r+b") as written:
            os.fsync(written.fileno())
        path.replace(target)


def keep_copy(source: Path, label: str) -> Path:
    target = dated_name(source, label)
    with new_file(target) as path:
        copy(source, path)
    return target
