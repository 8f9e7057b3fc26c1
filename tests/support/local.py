"""The site inside the test's own process: the same `Device`, with no server to start.

Requests pass through the middleware, CSRF included. There are no sockets or static files, and the
clock only runs when a test calls `Time.passes`. Use it with the `transactional_db` fixture.
"""

import asyncio
import math
from datetime import datetime, timedelta
from itertools import chain, repeat

import httpx
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.utils import timezone

from games.background.clock import Clock
from games.common import limits
from games.engine.dice import die
from tests.support.device import Device

URL = "http://testserver"
_site = WSGIHandler()

if connection.vendor == "sqlite":
    # This thread's stays open, or each request would open the file and read its schema again.
    connection.close_if_unusable_or_obsolete = lambda: None


def forget_limits():
    limits.own_counts.clear()


def local_device(url=URL, address="127.0.0.1", limited=False, **options):
    """A test moves faster than any phone, so rate limits are forgotten unless `limited`."""

    def site(environ, start_response):
        if not limited:
            forget_limits()
        environ["PATH_INFO"] = environ["PATH_INFO"].encode().decode("latin-1")  # as WSGI asks
        return _site(environ, start_response)

    return Device(url, transport=httpx.WSGITransport(site, remote_addr=address), **options)


class Time:
    """Stops `timezone.now`, and moves it on at a test's word."""

    def __init__(self, monkeypatch):
        self.now = timezone.now()
        now = classmethod(lambda _, tz=None: self.now)
        monkeypatch.setattr(timezone, "datetime", type("Stopped", (datetime,), {"now": now}))
        # Here it is real time that stands still, or should.
        monkeypatch.setattr("games.background.timers.STALL_SECONDS", math.inf)
        self.restart_server()

    def restart_server(self, after=0):
        self.now += timedelta(seconds=after)
        self._clock = Clock()
        asyncio.run(self._clock.timers.fire())

    def passes(self, seconds=0, present=()):
        """Then the clock does each of its jobs once. `present` are (device, code) that poll."""
        self.ticks(seconds, present)
        asyncio.run(self._clock.expire())

    def ticks(self, seconds, present=()):
        """As `passes`, less the deleting of what is old, which a server does every ten minutes."""
        asyncio.run(self._clock.sweep())
        steps = min(1 + int(seconds) // 5, 30) if present else 1
        for _ in range(steps):
            self.now += timedelta(seconds=seconds / steps)
            for device, code in present:
                device.state(code)
            asyncio.run(self._clock.sweep())
        asyncio.run(self._clock.timers.fire())


def load_dice(monkeypatch, *faces):
    """The next dice drawn show these faces, and later ones come from the seed again."""
    coming = chain(faces, repeat(None))
    monkeypatch.setattr("games.engine.dice.die", lambda *draw: next(coming) or die(*draw))
