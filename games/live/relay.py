"""Carries announcements between processes, through Redis.

Each process subscribes to every page that it has sockets for, and says hello there. One that finds
itself alone on a page keeps quiet until it hears another. Nothing here has to arrive: what is lost
while Redis is away, the clock's sweep finds in the database.
"""

import asyncio
import json
import logging
import uuid
from contextlib import suppress
from typing import Any

from django.conf import settings
from redis import RedisError
from redis.asyncio.connection import AbstractConnection, ConnectionPool, parse_url

from games.common import Page
from games.live.audiences import Frame, State, hub
from games.state import Snapshot, packing

log = logging.getLogger(__name__)

RETRY_SECONDS = 1
CHECK_SECONDS = 5
OUTBOX_SIZE = 10_000
# Whatever the URL asks for: answers are read as plain lists of bytes, and `_check` has the timeout.
PLAIN: dict[str, Any] = {"protocol": 2, "decode_responses": False, "socket_timeout": None}
HELLO: Frame = {"type": "hello"}


class Relay:
    def __init__(self) -> None:
        self._itself = Page("process", uuid.uuid4().hex)
        self._signature = self._itself.code.encode()
        self._outbox: asyncio.Queue[tuple[Page, State | Frame | None]] = asyncio.Queue(OUTBOX_SIZE)
        self._pages_changed = asyncio.Event()
        self._heard_itself = asyncio.Event()
        self._is_away = False
        self._listening_on: set[Page] = set()
        self._alone_on: set[Page] = set()

    async def run(self) -> None:
        """If any part fails they all end, and the clock runs it again."""
        hub.forward, hub.pages_changed = self._forward, self._pages_changed.set
        while not self._outbox.empty():
            self._outbox.get_nowait()  # old news
        self._listening_on, self._alone_on = set(), set()
        pool: Any = ConnectionPool(**{**parse_url(settings.REDIS_URL), **PLAIN})
        sending, listening = pool.make_connection(), pool.make_connection()
        try:
            pages = set(hub.audiences)
            async with asyncio.timeout(CHECK_SECONDS):
                await listening.send_command("SUBSCRIBE", *map(_channel, [self._itself, *pages]))
                await listening.read_response()  # for itself, which thus never counts as alone
            async with asyncio.TaskGroup() as parts:
                parts.create_task(self._send(sending))
                parts.create_task(self._receive(listening))
                parts.create_task(self._follow_pages(listening, pages))
                parts.create_task(self._check())
        except* (RedisError, OSError) as errors:
            if not self._is_away:
                cause = errors.exceptions[0]
                log.warning("Redis is away; other workers' moves will show late: %r", cause)
            self._is_away = True
        finally:
            await sending.disconnect(nowait=True)
            await listening.disconnect(nowait=True)

    def _forward(self, page: Page, news: State | Frame | None) -> None:
        with suppress(asyncio.QueueFull):
            self._outbox.put_nowait((page, news))

    async def _send(self, redis: AbstractConnection) -> None:
        while True:
            page, news = await self._outbox.get()
            if page in self._alone_on:
                continue
            if page in self._listening_on and news is not HELLO:
                self._alone_on.add(page)  # already, since a hello may overtake the answer
            message: dict[str, Any] = {}
            if isinstance(news, Snapshot):
                message["move"] = packing.pack(news)
            elif isinstance(news, dict):
                message["frame"] = news
            signed = self._signature + json.dumps(message).encode()
            await redis.send_command("PUBLISH", _channel(page), signed)
            listeners = await redis.read_response()
            if listeners != 1:
                self._alone_on.discard(page)

    async def _receive(self, redis: AbstractConnection) -> None:
        while True:
            kind, channel, signed = await redis.read_response()
            page = _page(channel)
            if kind == b"subscribe":
                self._listening_on.add(page)
                self._forward(page, HELLO)
            elif kind == b"unsubscribe":
                self._listening_on.discard(page)
                self._alone_on.discard(page)
            elif signed.startswith(self._signature):
                self._heard_itself.set()
            else:
                self._hear(page, json.loads(signed[len(self._signature) :]))

    def _hear(self, page: Page, message: dict[str, Any]) -> None:
        move, frame = message.get("move"), message.get("frame")
        if frame != HELLO:
            hub.offer(page, packing.unpack(page.code, move) if move else frame)
        elif page in self._alone_on:
            self._alone_on.remove(page)
            self._forward(page, None)  # it may have missed a move while its hello was on the way

    async def _follow_pages(self, redis: AbstractConnection, subscribed: set[Page]) -> None:
        while True:
            self._pages_changed.clear()
            for page in hub.audiences.keys() - subscribed:
                await redis.send_command("SUBSCRIBE", _channel(page))
                subscribed.add(page)
                hub.offer(page, None)  # it may have changed before the subscription began
            for page in subscribed - hub.audiences.keys():
                subscribed.remove(page)
                await redis.send_command("UNSUBSCRIBE", _channel(page))
            await self._pages_changed.wait()

    async def _check(self) -> None:
        """A connection can die in silence. A word to itself passes through both."""
        while True:
            self._heard_itself.clear()
            self._forward(self._itself, None)
            await asyncio.wait_for(self._heard_itself.wait(), CHECK_SECONDS)
            if self._is_away:
                log.info("Redis is back")
            self._is_away = False
            await asyncio.sleep(CHECK_SECONDS)


def _channel(page: Page) -> str:
    return f"yahtzee.{page.route}.{page.code}"


def _page(channel: bytes) -> Page:
    _, route, code = channel.decode().split(".")
    return Page(route, code)
