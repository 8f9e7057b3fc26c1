"""Runs the solver in a child process, so that it takes no time from the games in progress."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from games.coach.table_file import decode
from games.engine.rules import RuleSet

logger = logging.getLogger(__name__)

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}

if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
else:
    _CREATION_FLAGS = 0


def solve_in_child(rules: RuleSet, report: Callable[[float], None]) -> bytes | None:
    """The encoded table, or None if the child could not start, was killed or talked nonsense."""
    try:
        with _start_child(rules) as child:
            assert child.stdout is not None
            while line := child.stdout.readline().strip():
                report(float(line))
            data = child.stdout.read()
    except (OSError, ValueError) as error:
        logger.warning("The solver for %s failed: %s", rules.id, error)
        return None
    if decode(rules, data) is None:
        logger.warning("The solver for %s gave no table (exit %s)", rules.id, child.returncode)
        return None
    return data


def _start_child(rules: RuleSet) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", "games.coach.worker", rules.id],
        cwd=Path(__file__).parents[2],  # so that it imports this very copy of `games`
        env={**os.environ, **ONE_THREAD},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=_CREATION_FLAGS,
    )
