"""Faults planted in the product, for `python -m tools.soak` to find."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.server import ROOT, clean_environment

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")

# A file, a piece of it and what replaces that; the faults to make; and what the soak must say.
PLANTED = {
    "a move is shown before it is stored": (
        "games/rooms/changes.py",
        "transaction.on_commit(partial(_tell, after, tell_event))",
        "hub.announce(after.room.page, after)",
        "disk-full",
        "a confirmed move was lost",
    ),
    "a move's step is not checked": (
        "games/rooms/turns.py",
        "if step != player.step or player.noted:",
        "if player.noted:",
        "move-repeated",
        "a move was doubled",
    ),
    "a poll is answered from old memory": (
        "games/web/polls.py",
        "latest := self._states[-1]",
        "latest := shown",
        "sockets-cut",
        "has not caught up",
    ),
    "a deadline stays where it was when the clock is put back": (
        "games/state/deadlines.py",
        "min(after.due[player], latest)",
        "after.due[player]",
        "clock-back",
        "is stuck",
    ),
    "playing earns two points": (
        "games/club/results/points.py",
        "FOR_PLAYING = 1",
        "FOR_PLAYING = 2",
        "sockets-cut",
        "the records give",
    ),
}


def soak(options, folder):
    command = [sys.executable, "-m", "tools.soak", *options.split()]
    environment = clean_environment(YAHTZEE_CACHE_DIR=os.environ["YAHTZEE_CACHE_DIR"])
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=600
    )


@pytest.mark.parametrize("planted", PLANTED)
def test_it_finds(tmp_path, planted):
    file, right, wrong, fault, complaint = PLANTED[planted]
    for name in ("games", "yahtzee_site", "templates", "static", "tools"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("node_modules"))
    source = (tmp_path / file).read_text()
    assert source.count(right) == 1
    (tmp_path / file).write_text(source.replace(right, wrong))
    done = soak(f"--on sqlite --rooms 1 --faults 8 --only {fault}", tmp_path)
    assert done.returncode == 1 and complaint in done.stderr, done.stdout + done.stderr
