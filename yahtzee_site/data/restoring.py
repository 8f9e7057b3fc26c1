"""Putting a backup back, into either database."""

import shutil
import sqlite3
from pathlib import Path

from django import db
from django.conf import settings
from django.db import connection

from games.models import Lease, Presence
from games.push.models import ServerKey
from yahtzee_site import disks
from yahtzee_site.data import backups, copies, sqlite_files, storage, tables
from yahtzee_site.data.copying import replace_all_rows, sqlite_as, stored_models
from yahtzee_site.startup import CannotRun, first_line

STOP_FIRST = "stop it before restoring"
DISK_TROUBLE = ("SQLITE_FULL", "SQLITE_IOERR")


def restore(file: Path, force: bool) -> None:
    """The live database is touched last, when a copy of the file has passed every check."""
    try:
        with (
            storage.sqlite_to_ourselves(STOP_FIRST),
            storage.opened(),
            sqlite_files.scratch_file(disks.private_folder(copies.folder())) as checked,
        ):
            _check_and_migrate(file, checked)
            put_back = _into_sqlite if settings.EMBEDDED_DATABASE else _into_postgres
            with storage.ahead_of_other_machines():
                put_back(checked, force)
    except OSError as error:
        raise CannotRun(f"cannot restore from {file}: {error.strerror}") from None


def _check_and_migrate(file: Path, copy: Path) -> None:
    file.open("rb").close()  # for a plainer error than SQLite's
    try:
        sqlite_files.copy_to_draft(file, copy)
        with sqlite_as("default", copy):
            if not (sqlite_files.is_whole(copy) and storage.has_our_migrations()):
                raise CannotRun(f"{file} is not a whole Yahtzee backup; nothing was changed")
            if storage.is_newer():
                raise CannotRun(f"{file} is from a newer version; upgrade Yahtzee to restore it")
            tables.bring_up_to_date()
            connection.check_constraints()
            for model in stored_models():
                model._base_manager.first()  # every table and column is there
    except (sqlite3.Error, db.Error) as error:
        if getattr(error.__cause__ or error, "sqlite_errorname", "").startswith(DISK_TROUBLE):
            raise CannotRun(f"no space to check {file} in {settings.DATA_DIR}") from None
        raise CannotRun(f"{file} is not a whole Yahtzee backup; nothing was changed") from None


def _into_sqlite(checked: Path, force: bool) -> None:
    live = storage.sqlite_path()
    if live.exists() and sqlite_files.is_open_elsewhere(live):  # such as by `manage.py runserver`
        raise CannotRun(f"another program is using {live}; {STOP_FIRST}")
    if live.exists() and not sqlite_files.is_whole(live):
        if not force:
            raise storage.damaged()
        print(f"What was there is kept as {set_damaged_aside()}")
    elif live.exists():
        _keep_what_is_there(force)
    sqlite_files.copy(checked, live)


def set_damaged_aside() -> Path:
    kept = copies.new_path(copies.DAMAGED)
    moves = zip(*map(sqlite_files.with_side_files, (storage.sqlite_path(), kept)), strict=True)
    for old, new in moves:
        if old.exists():
            shutil.move(old, new)
    return kept


def _into_postgres(checked: Path, force: bool) -> None:
    # A running server would go on showing the rooms as it remembers them.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity "
            "WHERE datname = current_database() AND application_name ~ '^yahtzee( |$)'"
        )
        if cursor.fetchone():
            raise CannotRun(f"a server is using the PostgreSQL database; {STOP_FIRST}")
    storage.check_not_newer()
    _keep_what_is_there(force)
    tables.bring_up_to_date()
    try:
        with sqlite_as("backup", checked):
            replace_all_rows("backup", "default", stored_models())
    except (db.DataError, db.IntegrityError) as error:
        raise CannotRun(
            f"PostgreSQL refuses a row of the backup ({first_line(error)}); nothing was changed"
        ) from None


def _holds_anything() -> bool:
    """By tables and not by models, since the database may be of another version."""
    ours = tuple({f"{model._meta.app_label}_" for model in stored_models()})
    names = {name for name in connection.introspection.table_names() if name.startswith(ours)}
    names -= {Lease._meta.db_table, Presence._meta.db_table, ServerKey._meta.db_table}
    with connection.cursor() as cursor:
        for table in names:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def _keep_what_is_there(force: bool) -> None:
    if not _holds_anything():
        return
    if not force:
        raise CannotRun(f"{storage.description()} has games or clubs; add --force to replace them")
    print(f"What was there is kept as {backups.keep(copies.BEFORE_RESTORE)}")
