import re
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest
from websockets.exceptions import ConnectionClosed

from games.club.models import Club
from tests.launcher.window import PAGE, make_club, restore, upload
from tests.support.device import frame, play, play_over_sockets, table
from tests.support.server import eventually
from yahtzee_site.launcher import chores, copies
from yahtzee_site.launcher.run import this_run


def at_step(step):
    return lambda state: state["players"][0]["step"] == step


def test_a_restore_asks_first_turns_the_games_back_and_can_be_undone(computer):
    computer.start_anywhere()
    teacher = computer.teacher()
    make_club(teacher, "Early club")
    code, [phone] = table(computer.url, 1)
    early = play(code, [phone], until=at_step(2))["players"][0]["card"]
    saved = teacher.post(f"{PAGE}backup/")
    assert re.fullmatch(
        r'attachment; filename="yahtzee-[\d-]{10}\.db"', saved.headers["Content-Disposition"]
    )
    make_club(teacher, "Late club")
    late = play(code, [phone], until=at_step(6))["players"][0]["card"]

    asking = upload(teacher, saved.content)
    question = teacher.get(asking).text
    assert "Early club" in question and "Late club" not in question
    assert phone.me(code)["card"] == late

    with phone.room_socket(code) as socket:
        page = restore(teacher, asking)
        with pytest.raises(ConnectionClosed):
            frame(socket, "no such frame")
    assert "The backup is restored." in page and "Late club" not in page
    assert "The backup is restored." not in teacher.get(PAGE).text
    assert phone.me(code)["card"] == early != late
    with phone.room_socket(code) as socket:
        play_over_sockets([socket])

    [undo] = re.findall(r'href="([^"]+before-restore[^"]+)"', page)
    assert "Late club" in restore(teacher, undo)
    assert phone.me(code)["card"] == late
    assert len(computer.links()) == 1
    assert "Traceback" not in computer.log()


def test_a_backup_from_a_newer_version_changes_nothing(computer, backup, tmp_path):
    (file := tmp_path / "newer.db").write_bytes(backup)
    with closing(sqlite3.connect(file)) as newer, newer:
        newer.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9', 0)")
    computer.start_anywhere()
    teacher = computer.teacher()
    make_club(teacher, "Own club")
    page = restore(teacher, upload(teacher, file.read_bytes()))
    assert "nothing was changed" in page and "Own club" in page and "Saved club" not in page


@pytest.mark.parametrize("spoil", [lambda _: b"", lambda _: b"Mari;Tamm", lambda b: b[:-9000]])
def test_what_is_no_whole_backup_is_refused_at_once(running, backup, spoil):
    asking = upload(running.owner, spoil(backup))
    for refused in (running.owner.get(asking), running.owner.post(asking)):
        assert refused.status_code == 400
        assert "not a whole Yahtzee backup" in refused.text


@pytest.mark.parametrize("offset", ["", "-1", "x", "4"])
def test_a_piece_out_of_its_place_is_refused(running, offset):
    upload(running.owner, b"abc")
    sent = running.owner.post(f"{PAGE}upload/", {"offset": offset}, files={"piece": b"d"})
    assert sent.status_code == 400


@pytest.mark.parametrize("name", ["games.db", "secret_key", "..%5Cgames.db"])
def test_only_listed_files_can_be_restored(running, name):
    assert running.owner.post(f"{PAGE}restore/{name}/").status_code == 409


def test_a_day_of_use_leaves_a_backup_on_the_page(running):
    make_club(running.owner, "Daily club")
    [link] = eventually(
        lambda: re.findall('href="([^"]+daily-[^"]+)"', running.owner.get(PAGE).text)
    )
    assert "Restore this backup?" in running.owner.get(link).text


@pytest.fixture
def saving(db, settings, tmp_path, monkeypatch):
    """Daily backups that hold only the clubs' names. Gives what is kept, by day of the month."""

    def back_up(file):
        file.write_text(" ".join(Club.objects.order_by("id").values_list("name", flat=True)))

    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(copies.backups, "back_up", back_up)
    return lambda: {int(copy.path.stem[-2:]): copy.path.read_text() for copy in copies.kept()}


def test_a_days_backup_is_of_its_first_moment_with_something_to_keep(saving):
    for name in ("a", "b"):
        copies.make_daily(date(2030, 1, 1))
        Club.objects.create(code=name, name=name)
    copies.make_daily(date(2030, 1, 1))
    copies.make_daily(date(2030, 1, 8))
    assert saving() == {1: "a", 8: "a b"}


def test_the_last_seven_days_of_use_are_kept(saving):
    Club.objects.create(code="a", name="a")
    for days in range(0, 18, 2):
        copies.make_daily(date(2030, 1, 10) + timedelta(days))
    assert sorted(saving()) == [14, 16, 18, 20, 22, 24, 26]
    copies.make_daily(date(2001, 1, 1))  # a flat clock battery
    assert sorted(saving()) == [1, 16, 18, 20, 22, 24, 26]


def test_a_daily_backup_that_fails_is_noted_for_the_page(saving, tmp_path, monkeypatch):
    monkeypatch.setattr(this_run, "last_used", date(2030, 1, 1))
    monkeypatch.setattr(this_run, "backup_failed", False)
    Club.objects.create(code="a", name="a")
    (tmp_path / "backups").touch()
    chores.Chores().back_up()
    assert this_run.backup_failed
