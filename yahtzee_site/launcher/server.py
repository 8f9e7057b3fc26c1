"""The process that serves: `yahtzee serve`, with this computer's page and its chores added."""

import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress

from django.conf import settings

from yahtzee_site.launcher import folder
from yahtzee_site.launcher.run import Ending, this_run
from yahtzee_site.startup import CannotRun, seldom_collecting, set_up_django

# The refusals that the window has words of its own for.
KNOWN_REFUSALS = {
    "a server is using": Ending.IN_USE,
    "is from a newer version": Ending.NEWER,
    "is damaged": Ending.DAMAGED,
}


def main(host: str, port: int, secret: str, repair: bool) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.Thread(target=_end_with_the_launcher, daemon=True).start()
    # Not to the window: one click in a Windows console would hold up whoever writes to it.
    log = folder.folder() / folder.LOG
    sys.stdout = sys.stderr = log.open("a", buffering=1, encoding="utf-8", errors="replace")
    this_run.secret = secret
    try:
        with suppress(KeyboardInterrupt):
            _serve(host, port, repair)
    except CannotRun as problem:
        print(problem)
        sys.exit(next((end for text, end in KNOWN_REFUSALS.items() if text in str(problem)), 1))
    for solver in multiprocessing.active_children():
        solver.terminate()  # or the exit would wait for the coach's table
    sys.exit(this_run.ending or Ending.QUIT)


def _end_with_the_launcher() -> None:
    """A server with no window could not be stopped. Every move is on the disk already."""
    launcher = multiprocessing.parent_process()
    assert launcher
    launcher.join()
    os._exit(1)


def _set_up() -> None:
    set_up_django(None)
    # Here, and not by a setting, so that no other way of serving can have the page.
    settings.LAUNCHED = True
    settings.PUSH_SERVICES = []  # phones come by plain HTTP, and a laptop asks no other site
    settings.ROOT_URLCONF = "yahtzee_site.launcher.web.urls"
    settings.MIDDLEWARE = [
        *settings.MIDDLEWARE,
        "yahtzee_site.launcher.web.visits.NoteVisits",
        "yahtzee_site.launcher.web.second_place.AskAfterFirstClub",
    ]


def _serve(host: str, port: int, repair: bool) -> None:
    with seldom_collecting():
        _set_up()
        from yahtzee_site.data import copies
        from yahtzee_site.launcher import chores, restoring
        from yahtzee_site.launcher.keeping import keeper
        from yahtzee_site.serving.serve import serve

    if repair:
        restoring.give_up_damaged_database()
    this_run.restored = restoring.finish()
    chores.start()
    serve(host, port, workers=1, backs_up=False)
    if this_run.ending is None:  # by Ctrl+C, and not from the page
        keeper.back_up(copies.QUIT)
