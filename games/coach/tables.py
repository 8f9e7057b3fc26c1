"""Gets each rule set's table: from memory, from the cache folder, or by having it solved."""

import logging
import os
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from games.coach import table_file
from games.coach.background import solve_in_child
from games.coach.keeps import Values
from games.coach.solver import solve
from games.engine.rules import RULE_SETS, RuleSet

logger = logging.getLogger(__name__)

MAX_CHILDREN = 3
"""After so many have failed, the table is solved in a thread of this process."""
LOCK_PATIENCE_SECONDS = 180
"""How long to wait for another process's solving before taking it to be stuck."""
_PROGRESS_FRESH_SECONDS = 2
_NEARLY_DONE = 0.99


def is_ready(rules: str) -> bool:
    """Whether advice can be had without waiting. Never starts solving."""
    return _source(rules).find() is not None


def prepare(rules: str) -> float:
    """Start solving if need be, without waiting. The progress is 1.0 only once it is ready."""
    source = _source(rules)
    if source.find() is not None:
        return 1.0
    source.start()
    return source.progress()


def table(rules: str) -> Values:
    """The table that `states` describes, waiting for it if need be."""
    source = _source(rules)
    if source.find() is None:
        source.start().join()
    found = source.find()
    if found is None:
        raise RuntimeError(f"the table for {rules} could not be solved")
    return found


def rule_set(rules: str) -> RuleSet:
    if not isinstance(rules, str) or rules not in RULE_SETS:
        raise ValueError(f"rules must be one of {', '.join(RULE_SETS)}, not {rules!r}")
    return RULE_SETS[rules]


class _Source:
    """One table in one cache folder, and this process's efforts to get it."""

    def __init__(self, rules: RuleSet, folder: Path) -> None:
        self._rules = rules
        self._path = folder / f"{rules.id}.table"
        self._progress_path = self._path.with_suffix(".progress")
        self._table: Values | None = None
        self._file_seen: tuple[int, int, int] | None = None
        self._finding = threading.Lock()
        self._starting = threading.Lock()
        self._thread: threading.Thread | None = None
        self._children_started = 0
        self._progress = 0.0

    def find(self) -> Values | None:
        if self._table is None:
            with self._finding, suppress(OSError):
                stat = self._path.stat()
                # Checking a bad file once is enough, however often the progress is asked for.
                file = (stat.st_ino, stat.st_size, stat.st_mtime_ns)
                if self._table is None and file != self._file_seen:
                    self._file_seen = file
                    self._table = table_file.load(self._rules, self._path)
        return self._table

    def start(self) -> threading.Thread:
        with self._starting:
            if self._thread is None or not self._thread.is_alive():
                name = f"solve-{self._rules.id}"
                self._thread = threading.Thread(target=self._obtain, name=name, daemon=True)
                self._thread.start()
            return self._thread

    def progress(self) -> float:
        shared = 0.0
        with suppress(OSError, ValueError):
            # An old file is what a process left behind when it was stopped halfway.
            if time.time() - self._progress_path.stat().st_mtime < _PROGRESS_FRESH_SECONDS:
                shared = float(self._progress_path.read_bytes())
        # The file may be caught half written, so the best figure seen so far is kept.
        self._progress = max(self._progress, shared)
        return min(self._progress, _NEARLY_DONE)

    def _obtain(self) -> None:
        with ExitStack() as stack:
            locked = self._lock_out_other_processes(stack)
            # Another process may have solved it while this one waited for the lock.
            found = table_file.load(self._rules, self._path)
            if found is None:
                data = self._solve()
                found = self._store(data) if locked else None
                if found is None:
                    found = table_file.decode(self._rules, data)
            with self._finding:
                self._table = found

    def _lock_out_other_processes(self, stack: ExitStack) -> bool:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(self._path.with_suffix(".lock"), LOCK_PATIENCE_SECONDS))
        except (OSError, NotImplementedError) as error:
            logger.warning("The table for %s will not be saved: %s", self._rules.id, error)
            return False
        return True

    def _solve(self) -> bytes:
        try:
            while self._children_started < MAX_CHILDREN:
                self._children_started += 1
                if data := solve_in_child(self._rules, self._report):
                    return data
            return table_file.encode(self._rules, solve(self._rules, self._report))
        finally:
            with suppress(OSError):
                self._progress_path.unlink()

    def _report(self, done: float) -> None:
        done = round(done, 2)
        if done > self._progress:
            self._progress = done
            with suppress(OSError):
                self._progress_path.write_text(str(done))

    def _store(self, data: bytes) -> Values | None:
        try:
            table_file.save(self._path, data)
        except OSError as error:
            logger.warning("The table for %s could not be saved: %s", self._rules.id, error)
        return table_file.load(self._rules, self._path)


_sources: dict[tuple[RuleSet, str], _Source] = {}


def _source(rules: str) -> _Source:
    chosen_folder = os.environ.get("YAHTZEE_CACHE_DIR", "")
    key = (rule_set(rules), chosen_folder)
    if key not in _sources:
        folder = chosen_folder or user_cache_path("yahtzee", appauthor=False)
        # `setdefault`, so that threads which arrive together all get the same one.
        _sources.setdefault(key, _Source(key[0], Path(folder).absolute()))
    return _sources[key]
