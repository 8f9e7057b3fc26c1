"""A Windows of one's own to run the zip in: a Wine prefix, with no screen."""

import os
import subprocess
import threading
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.launcher.window import Computer, write_script
from tests.support.server import clean_environment
from tests.support.services import need
from tools.windows.pythons import install_for_windows

# Packages written in Rust ask this library for random bytes, and Wine 8 lacks it.
FORWARDER = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


@cache
def universal_runtime():
    """Microsoft's ucrtbase.dll, which is a part of Windows, to use in place of Wine's own."""
    with TemporaryDirectory() as folder:
        install_for_windows(["ucrt ==10.0.26100.0"], Path(folder))
        return Path(folder, "Library", "bin", "ucrtbase.dll").read_bytes()


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class WindowsComputer(Computer):
    """The data folder and the browser are left to the program, as on a teacher's laptop. Wine hands
    a link to `xdg-open`, which here writes it down."""

    def __init__(self, folder):
        super().__init__(folder)
        self.wine, wine = folder / "bin" / "steady-wine", need("wine", "apt install wine wine64")
        # With a heap at a random address, one start in some thousands fails to "map the shared
        # user data". A container may forbid turning that off.
        fixed = f'setarch -R true 2>/dev/null && exec setarch -R "{wine}" "$@"'
        write_script(self.wine, fixed, f'exec "{wine}" "$@"')
        self.drive = folder / "wine" / "drive_c"
        self.environment = clean_environment(
            PATH=self.environment["PATH"],
            LC_ALL="C.UTF-8",
            WINEPREFIX=str(self.drive.parent),
            WINEDEBUG="-all",
            # Microsoft's C runtime, and no offer to download Mono or Gecko, or to add to menus.
            WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            # Another Python's settings, which the zip must not heed.
            PYTHONHOME=r"C:\nowhere",
        )
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "YAHTZEE_CACHE_DIR"):
            self.environment.pop(name, None)

    def __enter__(self):
        self.drive.parent.mkdir()
        self._run("wineserver", "--persistent=120")  # or Windows would boot for each program
        self._run(self.wine, "wineboot", "--init")
        self._run(self.wine, "winecfg", "/v", "win10")
        (definition := self.folder / "forwarder.def").write_text(FORWARDER)
        library = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        if not library.exists():
            linker = need("ld", "apt install binutils")
            self._run(linker, "-m", "i386pep", "--dll", "-e", "0", "-o", library, definition)
        return self

    def __exit__(self, *error):
        self.pull_the_plug()

    def _run(self, *command, check=True):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(command, env=self.environment, timeout=300, check=check, **quiet)

    def pull_the_plug(self):
        """Kills every program of this prefix, and of no other."""
        self._run("wineserver", "--kill", check=False)
        self._run("wineserver", "--wait")
        for window in self.windows:
            window.process.wait(60)

    def share(self, server, name):
        """The local folder that Wine shows as a share of that server."""
        folder = self.drive.parent / "dosdevices" / "unc" / server / name
        folder.mkdir(parents=True)
        return folder

    def run(self, file, *arguments):
        command = [self.wine, "cmd", "/c", "call", windows_path(file), *map(str, arguments)]
        self.windows.append(Console(command, self.environment))
        return self.windows[-1]

    def launch(self, file, *options):
        return self.run(file, "open", "--host", "127.0.0.1", *options)


class Console:
    """With pipes: under Wine, Python cannot start on a plain file."""

    def __init__(self, command, environment):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(command, env=environment, **pipes)
        self._output = b""
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        while chunk := os.read(self.process.stdout.fileno(), 4096):
            self._output += chunk

    def text(self):
        return self._output.decode(errors="replace").replace("\r\n", "\n")

    def press_enter(self):
        self.process.stdin.write(b"\r\n")
        self.process.stdin.flush()

    def ends(self):
        return self.process.wait(120)
