"""The backups that this computer keeps by itself, and what a backup holds."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from django.conf import settings

from games.club.models import Club
from games.common.language import N_
from games.models import Game, Room
from yahtzee_site.data import backups, sqlite_files

DAYS_KEPT = 7
DAILY = "backups/daily-*.db"
KINDS = {
    DAILY: N_("daily backup"),
    "before-restore-*.db": N_("before a restore"),
    "before-upgrade-*.db": N_("before an upgrade"),
}


@dataclass(frozen=True)
class Copy:
    path: Path
    kind: str
    made: datetime


@dataclass(frozen=True)
class Contents:
    clubs: list[str]
    games: int


def kept() -> list[Copy]:
    """The newest first."""
    found = [
        Copy(path, kind, datetime.fromtimestamp(path.stat().st_mtime).astimezone())
        for pattern, kind in KINDS.items()
        for path in settings.DATA_DIR.glob(pattern)
    ]
    return sorted(found, key=lambda copy: copy.made, reverse=True)


def make_daily(day: date) -> None:
    """Once, as early as there is something to keep: then it can undo that day's mistake."""
    file = settings.DATA_DIR / DAILY.replace("*", day.isoformat())
    if file.exists() or not (Club.objects.exists() or Room.objects.exists()):
        return
    file.parent.mkdir(mode=0o700, exist_ok=True)
    backups.back_up(file)
    # Never the new one, even if a wrong clock has made it look the oldest.
    others = sorted(set(settings.DATA_DIR.glob(DAILY)) - {file}, reverse=True)
    for old in others[DAYS_KEPT - 1 :]:
        old.unlink()


def contents(file: Path) -> Contents | None:
    """None unless it is a whole backup. Read by tables, since it may be of another version."""
    with suppress(sqlite3.Error), sqlite_files.opened(file, "mode=ro&immutable=1") as backup:
        if backup.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
            clubs = backup.execute(f"SELECT name FROM {Club._meta.db_table} ORDER BY id DESC")
            games = backup.execute(f"SELECT count(started_at) FROM {Game._meta.db_table}")
            return Contents([name for (name,) in clubs], games.fetchone()[0])
    return None
