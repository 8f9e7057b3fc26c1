import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
import pytest
from filelock import FileLock

from games.coach import background, table_file, tables
from games.engine.rules import OFFICIAL


@pytest.fixture(scope="module")
def solved():
    return tables.table("official")


@pytest.fixture
def path(solved, tmp_path, monkeypatch):
    """Where the table belongs, in a cache folder that is empty."""
    monkeypatch.setenv("YAHTZEE_CACHE_DIR", str(tmp_path))
    return tmp_path / "official.table"


@pytest.fixture
def solvings(solved, monkeypatch):
    """Stands in for the child process, and lists the times it was asked."""
    asked = []

    def at_once(rules, report):
        asked.append(rules.id)
        return table_file.encode(rules, solved)

    monkeypatch.setattr(tables, "solve_in_child", at_once)
    return asked


def wait_until(condition):
    give_up = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def test_a_saved_table_is_used_without_solving(path, solved, solvings):
    assert not tables.is_ready("official")
    path.write_bytes(table_file.encode(OFFICIAL, solved))
    assert tables.is_ready("official")
    assert tables.prepare("official") == 1.0
    assert solvings == []


DAMAGE = {
    "empty": lambda data: b"",
    "truncated": lambda data: data[:-1000],
    "lengthened": lambda data: data + b"\0",
    "one bit flipped": lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_table_is_rebuilt(damage, path, solved, solvings):
    sound = table_file.encode(OFFICIAL, solved)
    path.write_bytes(DAMAGE[damage](sound))
    assert not tables.is_ready("official")
    assert np.array_equal(tables.table("official"), solved)
    assert path.read_bytes() == sound
    assert solvings == ["official"]


OLD_RULES = {
    "upper bonus": replace(OFFICIAL, upper_bonus=36),
    "extra points": replace(OFFICIAL, extra_bonus=50),
    "joker": replace(OFFICIAL, joker={**OFFICIAL.joker, "full_house": 20}),
    "a box": replace(OFFICIAL, boxes={**OFFICIAL.boxes, "chance": max}),
}


@pytest.mark.parametrize("change", OLD_RULES)
def test_a_table_for_other_scoring_is_rebuilt(change, path, solved, solvings):
    path.write_bytes(table_file.encode(OLD_RULES[change], solved))
    tables.table("official")
    assert solvings == ["official"]


def test_a_table_of_another_format_is_rebuilt(path, solved, solvings, monkeypatch):
    path.write_bytes(table_file.encode(OFFICIAL, solved))
    monkeypatch.setattr(table_file, "FORMAT", table_file.FORMAT + 1)
    tables.table("official")
    assert solvings == ["official"]


def test_many_threads_share_one_solving_and_none_waits(path, solved, monkeypatch):
    may_finish, asked = threading.Event(), []

    def slowly(rules, report):
        asked.append(rules.id)
        report(1.0)
        may_finish.wait()
        return table_file.encode(rules, solved)

    monkeypatch.setattr(tables, "solve_in_child", slowly)
    with ThreadPoolExecutor(8) as pool:
        assert max(pool.map(tables.prepare, ["official"] * 50)) < 1.0
    wait_until(lambda: tables.prepare("official") == 0.99)
    may_finish.set()
    wait_until(lambda: tables.prepare("official") == 1.0)
    assert asked == ["official"]


def test_solving_in_another_process_is_followed_and_not_repeated(path, solvings):
    program = "from games.coach import tables; tables.table('official')"
    with subprocess.Popen([sys.executable, "-c", program], cwd=Path(__file__).parents[2]):
        wait_until(lambda: path.with_suffix(".progress").exists() or path.exists())
        wait_until(lambda: tables.prepare("official") > 0)
        tables.table("official")
    assert solvings == []


def test_progress_left_by_a_stopped_process_is_ignored(path, solvings):
    path.with_suffix(".progress").write_text("0.8")
    os.utime(path.with_suffix(".progress"), (0, 0))
    with FileLock(path.with_suffix(".lock")):
        assert tables.prepare("official") == 0
    tables.table("official")


def test_a_stuck_process_is_not_waited_for_for_ever(path, solvings, monkeypatch):
    monkeypatch.setattr(tables, "LOCK_PATIENCE_SECONDS", 0.05)
    with FileLock(path.with_suffix(".lock")):
        wait_until(lambda: tables.prepare("official") == 1.0)
    assert solvings == ["official"]


def test_a_killed_child_is_replaced(path, solved, monkeypatch):
    children, start_child = [], background._start_child

    def start_and_note(rules):
        children.append(start_child(rules))
        return children[-1]

    monkeypatch.setattr(background, "_start_child", start_and_note)
    wait_until(lambda: tables.prepare("official") > 0)
    if sys.platform != "win32":
        assert psutil.Process(children[0].pid).nice() >= 10
    children[0].kill()
    wait_until(lambda: tables.prepare("official") == 1.0)
    assert len(children) == 2
    assert path.read_bytes() == table_file.encode(OFFICIAL, solved)


def test_when_no_child_can_start_this_process_solves(path, solved, monkeypatch):
    attempts = []

    def refuse(rules):
        attempts.append(rules.id)
        raise OSError("no more processes")

    monkeypatch.setattr(background, "_start_child", refuse)
    monkeypatch.setattr(tables, "solve", lambda rules, report: solved)
    wait_until(lambda: tables.prepare("official") == 1.0)
    assert len(attempts) == tables.MAX_CHILDREN


@pytest.mark.parametrize("obstacle", ["folder", "file"])
def test_a_table_that_cannot_be_saved_is_kept_in_memory(obstacle, path, solvings, monkeypatch):
    if obstacle == "folder":
        path.write_text("a file, so no folder can be made inside it")
        monkeypatch.setenv("YAHTZEE_CACHE_DIR", str(path / "cache"))
    else:
        path.mkdir()
    wait_until(lambda: tables.prepare("official") == 1.0)
    assert tables.is_ready("official")
    assert solvings == ["official"]
