"""Seconds from starting the zip under Wine to its first page: python -m tests.windows.timing"""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.launcher.window import PAGE
from tests.windows.test_zip import unpack
from tests.windows.wine import WindowsComputer
from tools.services import free_port


def cpu_seconds():
    """Of each process of Wine. On a busy machine this says more than the clock."""
    return {
        process.pid: sum(process.info["cpu_times"][:2])
        for process in psutil.process_iter(["name", "cpu_times"])
        if process.info["name"].endswith(".exe") or process.info["name"].startswith("wineserver")
    }


def main():
    with TemporaryDirectory() as folder, WindowsComputer(Path(folder)) as windows:
        starter = unpack(windows.drive / "Yahtzee")
        for label in ("first start", "second", "third"):
            cpu_before, began = cpu_seconds(), time.monotonic()
            window = windows.start(starter, "--port", free_port())
            teacher = windows.teacher()
            took = time.monotonic() - began
            cpu = sum(used - cpu_before.get(pid, 0) for pid, used in cpu_seconds().items())
            print(f"{label}: {took:.1f} s, {cpu:.1f} s of CPU, load {os.getloadavg()[0]:.1f}")
            teacher.post(f"{PAGE}quit/")
            window.ends()


if __name__ == "__main__":
    main()
