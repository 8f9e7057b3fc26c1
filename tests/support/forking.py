"""Python in a process of its own, less the second that it takes to load libraries.

Each is forked from one process that has loaded those, and none of the product. A fork does not end
quite as Python does, so a test of how the server stops starts it afresh.
"""

import multiprocessing
import os
import runpy
import sys
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

_processes = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
_processes.set_forkserver_preload(["tests.support.libraries"])


class Fork:
    """Of `python -m MODULE ...` or `python -c PROGRAM ...`, with as much of `Popen` as is used."""

    def __init__(self, command, env, cwd, stdout, stderr):
        started_with = (command[1:], env, cwd or Path.cwd(), [stdout, stderr])
        self._process = _processes.Process(target=_main, args=started_with)
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, seconds=None):
        self._process.join(seconds)
        return self.poll()


def run_forked(command, environment, cwd=None):
    with TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("out", "err")]
        fork = Fork(command, environment, cwd, *outputs)
        status = fork.wait(120)
        fork.kill()
        printed = [path.read_text(errors="replace") for path in outputs]
    return CompletedProcess(command, status, *printed)


def _main(command, environment, cwd, outputs):
    for number, path in enumerate(outputs, start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd)
    sys.path.insert(0, str(cwd))
    option, program, *arguments = command
    sys.argv, sys.dont_write_bytecode = [option, *arguments], False
    if option == "-m":
        runpy.run_module(program, run_name="__main__")
    else:
        exec(program, {})
