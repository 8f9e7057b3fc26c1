"""Seconds from starting the zip under Wine to its first page: python -m tests.windows.timing"""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.launcher.window import PAGE
from tests.support.server import free_port
from tests.windows.check_zip import unpack
from tests.windows.wine import WindowsComputer


def main():
    with TemporaryDirectory() as folder, WindowsComputer(Path(folder)) as windows:
        starter = unpack(windows.drive / "Yahtzee")
        for label in ("first start", "second", "third"):
            began = time.monotonic()
            window = windows.start(starter, "--port", free_port())
            teacher = windows.teacher()
            print(
                f"{label}: {time.monotonic() - began:.1f} s, at a load of {os.getloadavg()[0]:.1f}"
            )
            teacher.post(f"{PAGE}quit/")
            window.ends()


if __name__ == "__main__":
    main()
