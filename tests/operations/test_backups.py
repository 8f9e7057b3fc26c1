"""`yahtzee backup` and `restore`, on SQLite and on PostgreSQL."""

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from games.engine.record import verify
from tests.operations.helpers import (
    at,
    contents,
    data_folder_with,
    query,
    refusal,
    schema,
    spoil_a_page,
    succeeds,
    yahtzee_on_a_small_disk,
)
from tests.support.device import Device, play, table
from tests.support.server import Server, eventually, yahtzee
from tests.support.services import sql

LAST_IDS = "SELECT name, seq FROM sqlite_sequence WHERE seq AND name != 'django_migrations'"


@pytest.fixture
def data(tmp_path, evening):
    """A data folder with other games than the backup's."""
    folder = data_folder_with(evening.backup, tmp_path / "data")
    query(folder / "games.db", "UPDATE games_player SET name = 'Later'")
    query(folder / "games.db", "PRAGMA journal_mode=WAL")
    return folder


def check_the_evening_goes_on(server, evening):
    devices = [at(server.url, device) for device in evening.devices]
    assert [device.state(evening.code) for device in devices] == evening.states
    assert devices[0].record(evening.finished) == evening.record
    play(evening.code, devices)
    verify(devices[0].record(evening.code))
    newcomer = Device(server.url)
    expired_id = max(player["id"] for player in evening.states[0]["players"]) + 1
    assert newcomer.me(newcomer.create())["id"] == expired_id + 1


def test_seats_work_after_a_restore_on_another_computer(tmp_path, evening):
    succeeds(yahtzee("restore", evening.backup, "--data-dir", tmp_path / "new"))
    with Server(tmp_path / "new") as server:
        check_the_evening_goes_on(server, evening)
        for command in (["restore", evening.backup, "--force"], ["backup", "{}/games.db"]):
            arguments = [str(part).format(server.data_dir) for part in command]
            assert "server" in refusal(yahtzee(*arguments, "--data-dir", server.data_dir))
        assert Device(server.url).state(evening.code)["phase"] == "finished"


def test_moving_to_postgresql_and_back_changes_nothing(tmp_path, evening, database_url):
    def on_postgres(*arguments):
        return yahtzee(*arguments, "--data-dir", tmp_path / "data", DATABASE_URL=database_url)

    succeeds(on_postgres("restore", evening.backup))
    succeeds(on_postgres("backup", tmp_path / "back.db"))
    assert contents(tmp_path / "back.db") == contents(evening.backup)
    assert schema(tmp_path / "back.db") == schema(evening.backup)
    assert set(query(tmp_path / "back.db", LAST_IDS)) == set(query(evening.backup, LAST_IDS))

    with Server(tmp_path / "data", DATABASE_URL=database_url) as server:
        check_the_evening_goes_on(server, evening)
        assert "a server is using" in refusal(on_postgres("restore", evening.backup, "--force"))
    assert "--force" in refusal(on_postgres("restore", evening.backup))

    # SQLite takes a value of any length, so this fails in the middle of the copy.
    query(tmp_path / "back.db", f"UPDATE games_move SET box = '{'x' * 99}'")
    held = "SELECT count(*), (SELECT last_value FROM games_room_id_seq) FROM games_move"
    before = sql(database_url, held)
    line = refusal(on_postgres("restore", tmp_path / "back.db", "--force"))
    assert "too long" in line and "nothing was changed" in line
    assert sql(database_url, held) == before

    printed = succeeds(on_postgres("restore", evening.backup, "--force"))
    kept = max((tmp_path / "data").glob("backups/before-restore-*.db"))
    assert str(kept) in printed and len(contents(kept)["games_move"]) == before[0][0]
    assert sql(database_url, held)[0][0] == len(contents(evening.backup)["games_move"])


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_during_play_is_of_one_moment(tmp_path, request, database):
    url = request.getfixturevalue("database_url") if database == "postgresql" else ""
    backup = tmp_path / "backup.db"

    def keep_playing(code, devices):
        while not backup.exists() and not done:
            play(code, devices, until=lambda state: backup.exists() or state["phase"] != "playing")
            devices[0].send(code, action="rematch")

    with Server(tmp_path / "data", DATABASE_URL=url) as server, ThreadPoolExecutor() as threads:
        done = False
        code, devices = table(server.url, 2)
        playing = threads.submit(keep_playing, code, devices)
        try:
            eventually(lambda: Device(server.url).state(code)["version"] > 5)
            succeeds(yahtzee("backup", backup, "--data-dir", server.data_dir, DATABASE_URL=url))
        finally:
            done = True
        playing.result()
    [(steps,)] = query(backup, "SELECT sum(step) FROM games_player")
    assert steps > 0 and query(backup, "SELECT count(*) FROM games_move") == [(steps,)]
    assert [path.name for path in tmp_path.glob("*backup*")] == ["backup.db"]


def test_games_are_replaced_only_by_force_and_then_kept(data, evening):
    before = contents(data / "games.db")
    assert "--force" in refusal(yahtzee("restore", evening.backup, "--data-dir", data))
    assert contents(data / "games.db") == before

    printed = succeeds(yahtzee("restore", evening.backup, "--force", "--data-dir", data))
    [kept] = data.glob("backups/before-restore-*.db")
    assert str(kept) in printed and contents(kept) == before
    assert contents(data / "games.db") == contents(evening.backup)


def test_a_damaged_database_gives_no_backup_but_can_be_restored_over(data, evening, tmp_path):
    spoil_a_page(data / "games.db")
    damaged = (data / "games.db").read_bytes()
    backup = shutil.copy(evening.backup, tmp_path / "backup.db")
    assert "no backup was saved" in refusal(yahtzee("backup", backup, "--data-dir", data))

    succeeds(yahtzee("restore", backup, "--force", "--data-dir", data))
    assert contents(data / "games.db") == contents(evening.backup)
    assert [kept.read_bytes() for kept in data.glob("backups/damaged-*.db")] == [damaged]


def test_restore_refuses_while_another_program_has_the_database_open(data, evening):
    with closing(sqlite3.connect(data / "games.db")) as runserver:
        runserver.execute("SELECT * FROM games_room").fetchall()
        line = refusal(yahtzee("restore", evening.backup, "--force", "--data-dir", data))
    assert "another program is using" in line


NOT_WHOLE = "not a whole Yahtzee backup"
NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999', '2099-01-01')"


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda path: path.unlink(), "No such file"),
        (lambda path: path.write_bytes(b""), NOT_WHOLE),
        (lambda path: path.write_text("name\nTõnu\n" * 99, "utf-8"), NOT_WHOLE),
        (lambda path: os.truncate(path, path.stat().st_size - 5000), NOT_WHOLE),
        (spoil_a_page, NOT_WHOLE),
        (lambda path: query(path, "DROP TABLE games_scorecell"), NOT_WHOLE),
        (lambda path: query(path, "DELETE FROM games_room"), NOT_WHOLE),
        (lambda path: query(path, NEWER), "from a newer version"),
    ],
    ids=["missing", "empty", "text", "cut", "spoiled", "no table", "orphans", "newer"],
)
def test_a_bad_file_changes_nothing(tmp_path, data, evening, spoil, complaint):
    spoil(shutil.copy(evening.backup, tmp_path / "bad.db"))
    before = contents(data / "games.db")
    result = yahtzee("restore", tmp_path / "bad.db", "--force", "--data-dir", data)
    assert complaint in refusal(result)
    assert contents(data / "games.db") == before


def test_an_older_backup_is_migrated_and_its_file_left_alone(data, evening, next_version):
    original, replaced = evening.backup.read_bytes(), contents(data / "games.db")
    command = ("restore", evening.backup, "--force", "--data-dir", data)
    succeeds(yahtzee(*command, cwd=next_version))
    assert ("Upgraded",) in query(data / "games.db", "SELECT name FROM games_player")
    assert evening.backup.read_bytes() == original
    assert [contents(kept) for kept in data.glob("backups/before-*.db")] == [replaced]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
def test_a_full_disk_spoils_neither_the_last_backup_nor_the_games(tmp_path, data, evening):
    (tmp_path / "backups").mkdir()
    backup = shutil.copy(evening.backup, tmp_path / "backups" / "backup.db")
    before = contents(data / "games.db")

    result = yahtzee_on_a_small_disk(40_000, "backup", backup, "--data-dir", data)
    assert "no backup was saved" in refusal(result)
    assert list(backup.parent.iterdir()) == [backup]
    assert backup.read_bytes() == evening.backup.read_bytes()

    result = yahtzee_on_a_small_disk(40_000, "restore", backup, "--force", "--data-dir", data)
    assert "no space" in refusal(result)
    assert contents(data / "games.db") == before
