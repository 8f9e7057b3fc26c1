"""Finds each rule set's table: in memory, in the cache folder, or by having it solved."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from games.coach import table_file
from games.coach.background import solve_in_child
from games.coach.keeps import Values
from games.coach.solver import solve
from games.engine.rules import RuleSet, rule_set

Solver = Callable[[RuleSet, Callable[[float], None]], Values]


def is_ready(rules: str) -> bool:
    """Whether advice can be had without waiting. Never starts solving."""
    return _source(rules).find() is not None


def prepare(rules: str) -> float:
    """Start solving if need be, without waiting. The progress is 1.0 only once it is ready."""
    source = _source(rules)
    if source.find() is not None:
        return 1.0
    if not source.solving.locked():
        threading.Thread(target=_obtain_aside, args=[source], daemon=True).start()
    return min(source.progress, 0.99)


def table(rules: str) -> Values:
    """The table that `states` describes. Unless it is ready or on its way, it is solved here."""
    return _source(rules).obtain(solve)


class _Source:
    """One table in one cache folder."""

    def __init__(self, rules: RuleSet, folder: Path) -> None:
        self.rules, self.path = rules, folder / f"{rules.id}.table"
        self.table: Values | None = None
        self.solving = threading.Lock()
        self.progress = 0.0

    def find(self) -> Values | None:
        if self.table is None and not self.solving.locked():
            saved = table_file.load(self.rules, self.path)
            if saved is not None:
                self.table = saved
        return self.table

    def obtain(self, solver: Solver) -> Values:
        with self.solving:
            if self.table is None:
                self.table = table_file.load(self.rules, self.path)
            if self.table is None:
                solved = solver(self.rules, lambda done: setattr(self, "progress", done))
                self.table = table_file.save(self.rules, solved, self.path)
            return self.table


def _obtain_aside(source: _Source) -> None:
    with suppress(KeyboardInterrupt):  # Ctrl+C reaches the child too, which passes it on
        source.obtain(solve_in_child)


_sources: dict[tuple[RuleSet, str], _Source] = {}


def cache_folder() -> Path:
    chosen = os.environ.get("YAHTZEE_CACHE_DIR")
    return Path(chosen or user_cache_path("yahtzee", appauthor=False)).absolute()


def _source(rules: str) -> _Source:
    key = (rule_set(rules), os.environ.get("YAHTZEE_CACHE_DIR", ""))
    if key not in _sources:
        # `setdefault`, so that threads which arrive together all get the same one.
        _sources.setdefault(key, _Source(key[0], cache_folder()))
    return _sources[key]
