"""A restore takes two servers: one sets the backup ready and ends, and the next puts it back."""

import shutil
from pathlib import Path

from django.conf import settings

from yahtzee_site.data import backups, sqlite_files, storage
from yahtzee_site.launcher import copies, folder
from yahtzee_site.startup import CannotRun


def prepare(backup: Path) -> None:
    if not settings.EMBEDDED_DATABASE:  # on SQLite the restore itself keeps what it replaces
        backups.back_up(sqlite_files.dated_name(settings.DATA_DIR / "games.db", "before-restore"))
    shutil.copyfile(backup, folder.folder() / folder.TO_RESTORE)


def finish() -> bool | None:
    """Whether the waiting backup was put back, or None if none was waiting."""
    folder.remove(folder.UPLOAD)
    backup = folder.folder() / folder.TO_RESTORE
    if not backup.exists():
        return None
    try:
        backups.restore(backup, force=True)
    except CannotRun as problem:
        print(problem)
        return False
    finally:
        backup.unlink()
    return True


def give_up_damaged_database() -> None:
    """Keeps it under another name, and sets the newest whole backup ready in its place."""
    live = storage.sqlite_path()
    aside = sqlite_files.dated_name(live, "damaged")
    for old, new in zip(*map(sqlite_files.with_side_files, (live, aside)), strict=True):
        if old.exists():
            old.rename(new)
    if newest := next((copy for copy in copies.kept() if copies.contents(copy.path)), None):
        prepare(newest.path)
