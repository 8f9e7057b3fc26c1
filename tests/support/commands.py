"""Runs a `yahtzee` command in a process of its own, less the second it takes to load libraries."""

import multiprocessing
import os
import sys
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

# Each command is forked from one process that has loaded these, and none of the product.
LIBRARIES = [
    "autobahn.twisted.websocket",
    "babel.messages.pofile",
    "django.core.management",
    "django.db.models",
    "django.forms",
    "jinja2",
    "limits",
    "numpy",
    "psycopg",
    "redis",
    "twisted.web.http",
]


def run_command(arguments, environment):
    processes = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
    processes.set_forkserver_preload(["pytest", *LIBRARIES])
    with TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("out", "err")]
        command = processes.Process(target=_main, args=(arguments, environment, outputs))
        command.start()
        command.join(120)
        command.kill()
        printed = [path.read_text(errors="replace") for path in outputs]
    return CompletedProcess(arguments, command.exitcode, *printed)


def _main(arguments, environment, outputs):
    for number, path in enumerate(outputs, start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), number)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv, sys.dont_write_bytecode = ["yahtzee", *arguments], False
    from yahtzee_site.cli import main

    main()
