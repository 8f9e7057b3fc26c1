import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from subprocess import PIPE

import numpy as np
import psutil
import pytest

from games.coach import background, table_file, tables
from games.engine.rules import OFFICIAL, RuleSet, rule_set
from tests.operations.helpers import run
from tests.support.server import eventually, has_ended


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
    """Stands in for the solver, and lists the times it was asked."""
    asked = []

    def at_once(rules, report):
        asked.append(rules.id)
        return solved

    monkeypatch.setattr(tables, "solve", at_once)
    monkeypatch.setattr(tables, "solve_in_child", at_once)
    return asked


def solvers():
    return [child for child in multiprocessing.active_children() if "Spawn" in child.name]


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


@pytest.mark.parametrize("change", ["bonus=36", "extra=50", "joker=free", "throws=4"])
def test_a_table_for_other_rules_is_rebuilt(change, path, solved, solvings):
    path.write_bytes(table_file.encode(rule_set(f"official,{change}"), solved))
    tables.table("official")
    assert solvings == ["official"]


def test_a_table_from_before_a_change_to_the_engine_is_rebuilt(path, solved, solvings, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(RuleSet, "extra_for", lambda *arguments: 99)
        earlier.setattr(table_file, "_fingerprint", table_file._fingerprint.__wrapped__)
        path.write_bytes(table_file.encode(OFFICIAL, solved))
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
        return solved

    monkeypatch.setattr(tables, "solve_in_child", slowly)
    with ThreadPoolExecutor(8) as pool:
        assert max(pool.map(tables.prepare, ["official"] * 50)) < 1.0
    eventually(lambda: tables.prepare("official") == 0.99)
    may_finish.set()
    eventually(lambda: tables.prepare("official") == 1.0)
    assert asked == ["official"]


def test_a_script_with_no_main_guard_runs_once_and_gets_its_advice(path, tmp_path, solved):
    (tmp_path / "script.py").write_text(
        "from games.coach import advise\n"
        "print('begun', flush=True)\n"
        "print(advise('official', {}, [6, 6, 6, 6, 6], 0)[0].box)\n"
    )
    ran = run(sys.executable, tmp_path / "script.py")
    assert (ran.stdout.split(), ran.stderr) == (["begun", "yahtzee"], "")
    assert np.allclose(table_file.load(OFFICIAL, path), solved)


def test_a_child_solves_politely_while_the_progress_rises(path, solved):
    early = eventually(lambda: tables.prepare("official"), seconds=120, every=0.01)
    [child] = solvers()
    assert sys.platform == "win32" or psutil.Process(child.pid).nice() >= 10
    eventually(lambda: early < tables.prepare("official") < 1, seconds=120, every=0.01)
    assert np.allclose(tables.table("official"), solved)
    assert np.allclose(table_file.load(OFFICIAL, path), solved)
    assert solvers() == []


def test_when_the_child_is_killed_this_process_solves(path, solved, monkeypatch):
    monkeypatch.setattr(background, "solve", lambda rules, report: solved)
    eventually(lambda: tables.prepare("official"), seconds=120, every=0.01)
    [child] = solvers()
    child.kill()
    eventually(lambda: tables.prepare("official") == 1.0)
    assert path.read_bytes() == table_file.encode(OFFICIAL, solved)


def test_no_child_outlives_a_killed_server(path):
    program = (
        "import time; from games.coach import tables\n"
        "while not tables.prepare('yatzy'): time.sleep(0.01)\n"
        "print(flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdin=PIPE, stdout=PIPE) as server:
        server.stdout.readline()
        children = psutil.Process(server.pid).children()
        server.kill()
    assert children
    eventually(lambda: all(map(has_ended, children)))


@pytest.mark.parametrize("obstacle", ["folder", "file"])
def test_a_table_that_cannot_be_saved_is_kept_in_memory(obstacle, path, solvings, monkeypatch):
    if obstacle == "folder":
        path.write_text("a file, so no folder can be made inside it")
        monkeypatch.setenv("YAHTZEE_CACHE_DIR", str(path / "cache"))
    else:
        path.mkdir()
    eventually(lambda: tables.prepare("official") == 1.0)
    assert tables.is_ready("official")
    assert solvings == ["official"]
