"""The backups that nobody asks for, and when they go."""

import os
import sys
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from tests.operations.helpers import (
    at,
    contents,
    data_folder_with,
    query,
    refusal,
    run,
    serve,
    succeeds,
)
from tests.support.device import Device
from tests.support.server import ROOT, Server, eventually, yahtzee
from tests.support.services import sql
from yahtzee_site.data import copies, routine
from yahtzee_site.startup import CannotRun

NEW_YEAR = date(2030, 1, 1)


def day(number):
    return NEW_YEAR + timedelta(number - 1)


def served_after(change, data_dir, **environment):
    program = (
        "import django, os; os.environ['DJANGO_SETTINGS_MODULE'] = 'yahtzee_site.settings'\n"
        f"{change}\nfrom yahtzee_site import cli; cli.main()"
    )
    command = [sys.executable, "-c", program, "serve", "--host", "127.0.0.1", "--port", "{port}"]
    return Server(data_dir, command=command, **environment)


TODAY_IS_IN_A_FILE = """
django.setup()
import datetime
from yahtzee_site.data import copies, routine
routine.FIRST_WAIT_SECONDS = routine.LOOK_SECONDS = 0.1
copies.today = lambda: datetime.date.fromisoformat(os.readlink(copies.folder().parent / "today"))
"""


@pytest.mark.skipif(os.name != "posix", reason="needs a symbolic link")
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_serve_backs_up_at_its_start_and_then_daily(tmp_path, evening, request, database):
    url = request.getfixturevalue("database_url") if database == "postgresql" else ""
    data = tmp_path / "data"
    succeeds(yahtzee("restore", evening.backup, "--data-dir", data, DATABASE_URL=url))

    def rooms_on(today, name):
        (data / "next").symlink_to(today)
        (data / "next").replace(data / "today")
        eventually((file := data / "backups" / f"{name}-{today}.db").exists, seconds=60)
        return {code for (code,) in query(file, "SELECT code FROM games_room")}

    (data / "today").symlink_to("2030-01-01")
    with served_after(TODAY_IS_IN_A_FILE, data, DATABASE_URL=url) as server:
        first = rooms_on("2030-01-01", "daily")
        assert first == {evening.code, evening.finished}
        code = Device(server.url).create()
        assert rooms_on("2030-01-02", "daily") == first | {code}
        if not url:
            later = Device(server.url).create()
            server.restart()
            assert later in rooms_on("2030-01-02", "latest") - rooms_on("2030-01-02", "daily")
    assert "ERROR" not in server.log()


@pytest.mark.parametrize("how_old", ["one migration", "the first migration"])
def test_an_upgrade_of_postgresql_keeps_the_old_one(
    tmp_path, evening, database_url, next_version, how_old
):
    data, database = tmp_path / "data", {"DATABASE_URL": database_url}
    if how_old == "one migration":
        succeeds(yahtzee("restore", evening.backup, "--data-dir", data, **database))
    else:
        migrate = (sys.executable, ROOT / "manage.py", "migrate", "games", "0001")
        succeeds(run(*migrate, environment={"YAHTZEE_DATA_DIR": str(data), **database}))
    before = set(sql(database_url, "SELECT app, name FROM django_migrations"))
    with Server(data, cwd=next_version, **database) as server:
        [kept] = data.glob("backups/before-upgrade-*.db")
        assert set(query(kept, "SELECT app, name FROM django_migrations")) == before
        if how_old == "one migration":
            assert at(server.url, evening.devices[0]).me(evening.code)["name"] == "Upgraded"
            assert contents(kept) == contents(evening.backup)
    assert str(kept) in server.log()


def test_with_no_copy_there_is_no_upgrade(tmp_path, evening):
    data = data_folder_with(evening.backup, tmp_path / "data")
    last = "SELECT max(id) FROM django_migrations"
    query(data / "games.db", f"DELETE FROM django_migrations WHERE id = ({last})")
    (data / "backups").touch()
    assert "no backup was saved" in refusal(serve(data))


@pytest.fixture
def kept(settings, tmp_path, monkeypatch):
    """Backups that hold nothing. Gives their kinds and days of the month."""
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(routine, "back_up_aside", lambda file, serving: file.touch())
    return lambda: {(copy.kind, copy.day.day) for copy in copies.found_in(copies.folder())}


def test_the_last_seven_days_of_use_are_kept(kept):
    for number in range(10, 28, 2):
        routine.make(copies.DAILY, day(number))
    assert kept() == {("daily", number) for number in (14, 16, 18, 20, 22, 24, 26)}
    routine.make(copies.DAILY, date(2001, 1, 1))  # a flat clock battery
    assert kept() == {("daily", number) for number in (1, 16, 18, 20, 22, 24, 26)}


@pytest.mark.parametrize("kind", ["night", "quit", "before-upgrade", "before-restore", "damaged"])
def test_every_kind_goes_with_its_days_daily_one(kept, kind):
    routine.make(copies.DAILY, day(1))
    (file := copies.new_path(kind, day(1))).touch()
    (log := file.with_name(f"{file.name}-wal")).touch()
    for number in range(2, 8):
        routine.make(copies.DAILY, day(number))
    assert {("daily", 1), (kind, 1)} < kept()
    routine.make(copies.DAILY, day(8))
    assert kept() == {("daily", number) for number in range(2, 9)} and not log.exists()


def test_the_first_releases_copies_and_a_users_own_files_stay(kept, tmp_path):
    routine.make(copies.DAILY, day(1))
    old = tmp_path / "before-upgrade-20261201-101500-123456.db"
    own, cut_off = (copies.folder() / name for name in ("mine.db", ".yahtzee-unfinished-1.db"))
    for file in (old, own, cut_off):
        file.touch()
        os.utime(file, (1, 1))
    for number in range(2, 10):
        routine.make(copies.DAILY, day(number))
    assert old in [copy.path for copy in copies.kept()] and own.exists() and not cut_off.exists()


def test_a_backup_never_takes_the_space_that_the_games_need(tmp_path, monkeypatch):
    monkeypatch.setattr(routine.storage, "size", lambda: 600)
    monkeypatch.setattr(routine.shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(CannotRun, match="too little space"):
        routine.back_up_aside(tmp_path / "backup.db")
