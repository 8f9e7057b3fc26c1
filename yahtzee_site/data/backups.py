"""`yahtzee backup` and `restore`. A backup is one SQLite file, whichever database it came from."""

import sqlite3
from pathlib import Path

from django import db
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from games.models import Lease, Presence
from yahtzee_site.data import sqlite_files, storage
from yahtzee_site.data.copying import replace_all_rows, sqlite_as, stored_models
from yahtzee_site.startup import CannotRun, first_line

STOP_FIRST = "stop it before restoring"
DISK_TROUBLE = ("SQLITE_FULL", "SQLITE_IOERR")


def back_up(file: Path) -> None:
    file = file.resolve()
    with storage.opened():
        storage.check_set_up()
        if not settings.EMBEDDED_DATABASE:
            storage.check_same_version()
        try:
            _check_may_replace(file)
            with sqlite_files.new_file(file) as draft:
                _copy_live_database(draft)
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


def _copy_live_database(draft: Path) -> None:
    if settings.EMBEDDED_DATABASE:
        sqlite_files.copy(storage.sqlite_path(), draft)
        return
    with sqlite_as("default", draft):
        call_command("migrate", verbosity=0)
    with sqlite_as("backup", draft):
        replace_all_rows("default", "backup")


def restore(file: Path, force: bool) -> None:
    """The live database is touched last, when a copy of the file has passed every check."""
    try:
        with (
            storage.sqlite_to_ourselves(STOP_FIRST),
            storage.opened(),
            sqlite_files.scratch_file(settings.DATA_DIR) as checked,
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
        sqlite_files.copy(file, copy)
        with sqlite_as("default", copy):
            if not (sqlite_files.is_whole(copy) and storage.has_our_migrations()):
                raise CannotRun(f"{file} is not a whole Yahtzee backup; nothing was changed")
            if storage.is_newer():
                raise CannotRun(f"{file} is from a newer version; upgrade Yahtzee to restore it")
            call_command("migrate", verbosity=0)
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
        _replace_damaged(live, checked)
        return
    if live.exists() and _holds_anything():
        _check_forced(force)
        print(f"What was there is kept as {sqlite_files.keep_copy(live, 'before-restore')}")
    sqlite_files.copy(checked, live)


def _replace_damaged(live: Path, checked: Path) -> None:
    kept = sqlite_files.dated_name(live, "damaged")
    for old, new in zip(*map(sqlite_files.with_side_files, (live, kept)), strict=True):
        if old.exists():
            old.rename(new)
    checked.rename(live)
    print(f"What was there is kept as {kept}")


def _into_postgres(checked: Path, force: bool) -> None:
    # A running server would go on showing the rooms as it remembers them.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity "
            "WHERE datname = current_database() AND application_name ~ '^yahtzee( |$)'"
        )
        if cursor.fetchone():
            raise CannotRun(f"a server is using the PostgreSQL database; {STOP_FIRST}")
    if _holds_anything():
        _check_forced(force)
    storage.make_ready()
    try:
        with sqlite_as("backup", checked):
            replace_all_rows("backup", "default")
    except (db.DataError, db.IntegrityError) as error:
        raise CannotRun(
            f"PostgreSQL refuses a row of the backup ({first_line(error)}); nothing was changed"
        ) from None


def _holds_anything() -> bool:
    """By tables and not by models, since the database may be of another version."""
    ours = {model._meta.db_table for model in stored_models() if model not in (Lease, Presence)}
    tables = ours.intersection(connection.introspection.table_names())
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def _check_forced(force: bool) -> None:
    if not force:
        raise CannotRun(f"{storage.description()} has games or clubs; add --force to replace them")
