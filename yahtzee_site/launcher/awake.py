"""Keeps the computer from sleeping. Each way ends by itself if this process is killed."""

import ctypes
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ES_CONTINUOUS, ES_SYSTEM_REQUIRED, ES_DISPLAY_REQUIRED = 0x8000_0000, 1, 2

# Each holds sleep off for as long as `cat` runs, which is until our end of its pipe closes.
ON_MACOS = ["caffeinate", "-d", "-i", "cat"]
ON_LINUX = ["systemd-inhibit", "--what=idle:sleep", "--who=Yahtzee", "cat"]


@contextmanager
def staying_awake() -> Iterator[Callable[[], bool]]:
    """Gives a function that says whether it is working. The screen stays on for the projector."""
    if sys.platform == "win32":
        set_state = ctypes.windll.kernel32.SetThreadExecutionState
        set_state.argtypes = [ctypes.c_uint32]
        granted = bool(set_state(ES_CONTINUOUS | ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED))
        try:
            yield lambda: granted
        finally:
            set_state(ES_CONTINUOUS)
    else:
        command = ON_MACOS if sys.platform == "darwin" else ON_LINUX
        try:
            holder = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=sys.stderr)
        except OSError:  # not every Linux has systemd
            yield lambda: False
            return
        with holder:
            yield lambda: holder.poll() is None
