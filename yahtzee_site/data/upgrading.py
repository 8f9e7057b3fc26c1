"""Checking the database at a start, and keeping a copy of it before an upgrade."""

import os
from pathlib import Path

from django.conf import settings

from yahtzee_site.data import backups, copies, sqlite_files, storage, tables
from yahtzee_site.startup import CannotRun

# Looking for damage reads the whole file, which would hold up the start of a big site.
MOST_BYTES_TO_CHECK = 256 * 1024 * 1024


def make_ready() -> None:
    """Call it `ahead_of_other_machines`."""
    if settings.EMBEDDED_DATABASE and storage.sqlite_path().exists():
        _check_file(storage.sqlite_path())
    storage.check_not_newer()
    if storage.is_older():
        if storage.is_set_up():
            kept = backups.keep(copies.BEFORE_UPGRADE)
            print(f"Upgrading the database. The old one is kept as {kept}")
        tables.bring_up_to_date()


def _check_file(path: Path) -> None:
    if not os.access(path, os.R_OK | os.W_OK):
        raise CannotRun(f"cannot write to {path}; change its permissions, or the --data-dir")
    if path.stat().st_size < MOST_BYTES_TO_CHECK and not sqlite_files.is_whole(path, "quick_check"):
        raise storage.damaged()
