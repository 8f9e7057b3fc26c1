"""Making a backup. It is one SQLite file, whichever database it came from."""

import sqlite3
from pathlib import Path

from django import db
from django.conf import settings
from django.db import connection, connections
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from yahtzee_site.data import copies, sqlite_files, storage, tables
from yahtzee_site.data.copying import replace_all_rows, sqlite_as, stored_models
from yahtzee_site.startup import CannotRun, first_line


def back_up(file: Path) -> None:
    file = file.resolve()
    with storage.opened():
        storage.check_set_up()
        _write(file)


def keep(kind: str) -> Path:
    """A copy of what is about to be replaced. Call it with the database `opened`."""
    try:
        file = copies.new_path(kind)
    except OSError as error:
        raise CannotRun(f"no backup was saved to {copies.folder()}: {error.strerror}") from None
    _write(file)
    return file


def _write(file: Path) -> None:
    try:
        _check_may_replace(file)
        with sqlite_files.new_file(file) as draft:
            if settings.EMBEDDED_DATABASE:
                sqlite_files.copy_to_draft(storage.sqlite_path(), draft)
            else:
                _copy_postgres(draft)
    except (OSError, sqlite3.Error, db.Error) as error:
        reason = getattr(error, "strerror", None) or first_line(error)
        raise CannotRun(f"no backup was saved to {file}: {reason}") from None


def _check_may_replace(file: Path) -> None:
    own = [settings.DATA_DIR / "secret_key"]
    if settings.EMBEDDED_DATABASE:
        own += [*sqlite_files.with_side_files(storage.sqlite_path()), storage.lock_path()]
    # A file with a write-ahead log beside it is some other server's database.
    if file in [path.resolve() for path in own] or Path(f"{file}-wal").exists():
        raise CannotRun(f"{file} is a server's own file; give the backup another name")
    if file.exists() and not file.is_file():
        raise CannotRun(f"{file} is not a file; give a name such as yahtzee-backup.db")


def _copy_postgres(draft: Path) -> None:
    """With the tables that it has, which before an upgrade are not those of today's models."""
    storage.check_not_newer()
    loader = MigrationLoader(connection)
    applied = list(loader.applied_migrations)
    known = loader.project_state(applied).apps
    with sqlite_as("backup", draft):
        tables.create(connections["backup"], known, applied)
        replace_all_rows("default", "backup", [MigrationRecorder.Migration, *stored_models(known)])
