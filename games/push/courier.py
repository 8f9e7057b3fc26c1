"""Sends pushes (RFC 8030). This is the only request that the server makes to another site."""

import asyncio
import json
import logging
import ssl
from collections.abc import Callable
from datetime import timedelta
from functools import cache
from typing import TypeVar

from cachetools import LRUCache
from channels.db import database_sync_to_async
from django import db
from django.core.exceptions import ObjectDoesNotExist
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from games.common import Refused
from games.push import keys, news, outbox
from games.push.models import Subscription
from games.state import database

log = logging.getLogger(__name__)

A = TypeVar("A")
T = TypeVar("T")

ROUND_SECONDS = 1
TIME_LIMIT_SECONDS = 10
AT_ONCE = 50
# A move is stamped before it is committed, and by its own machine's clock.
OVERLAP = timedelta(seconds=30)
# After a start, for what a stopped server had not yet noticed.
CATCH_UP = timedelta(days=1)


class Courier:
    def __init__(self) -> None:
        self.under_way: set[asyncio.Task[None]] = set()
        self._noticed: LRUCache[str, object] = LRUCache(20_000)
        self._since = timezone.now() - CATCH_UP
        self._has_key = False

    async def round(self) -> None:
        if not self._has_key:
            self._has_key = bool(await database.run(keys.private_pem))
        if not await database.run(Subscription.objects.exists):  # as on most servers
            self._since = timezone.now()
            return
        await self._notice_changes()
        for push in await database.run(outbox.due, AT_ONCE - len(self.under_way)):
            if letter := await _alone(outbox.take, push):
                sending = asyncio.create_task(_deliver(letter))
                self.under_way.add(sending)
                sending.add_done_callback(self.under_way.discard)

    async def _notice_changes(self) -> None:
        now = timezone.now()
        # This may read every room's row, so not on the thread for which moves queue.
        find = database_sync_to_async(news.changed_rooms, thread_sensitive=False)
        for code, version in (await find(min(self._since, now) - OVERLAP)).items():
            if self._noticed.get(code) != (gist := news.gist(code, version)):
                await _alone(news.notice, code)
                self._noticed[code] = gist
        self._since = now


async def _alone(work: Callable[[A], T], argument: A) -> T | None:
    """One room's failure does not stop the others."""
    try:
        return await database.run(work, argument)
    except (Refused, ObjectDoesNotExist, db.IntegrityError):
        pass  # the room or the subscription has just gone
    except db.Error:
        raise
    except Exception:
        log.exception("A push could not be made")
    return None


async def _deliver(letter: outbox.Letter) -> None:
    try:
        await database.run(outbox.settle, letter, *await _post(letter))
    except Exception as error:  # not its text, which may hold the endpoint
        log.error("A push to %s failed with %s", letter.service, type(error).__name__)


async def _post(letter: outbox.Letter) -> tuple[int | None, float]:
    """The status, and how long the service asks to be left alone."""
    headers, body, tls = await asyncio.to_thread(sealed, letter)
    import httpx

    try:
        async with (
            asyncio.timeout(TIME_LIMIT_SECONDS),
            httpx.AsyncClient(
                verify=tls, follow_redirects=False, trust_env=False, timeout=None
            ) as client,
            # As a stream, so that the answer's body is never read.
            client.stream("POST", letter.to.endpoint, headers=headers, content=body) as answer,
        ):
            return answer.status_code, _seconds(answer.headers.get("Retry-After", ""))
    except (httpx.HTTPError, OSError):
        return None, 0


def sealed(letter: outbox.Letter) -> tuple[dict[str, str], bytes, ssl.SSLContext]:
    """Encrypted for the one browser (RFC 8291).

    The libraries are loaded only now. Most servers never send a push, and the zip leaves them out.
    """
    from webpush import WebPush, WebPushSubscription

    to, pem = letter.to, letter.server_key
    browser = {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
    sender = WebPush(pem.encode(), keys.public_pem(pem), subscriber=to.site)
    text = json.dumps(letter.message, ensure_ascii=False)
    body = sender.get(text, WebPushSubscription.model_validate(browser)).encrypted
    # No Topic: a room has one push at a time as it is, and Apple refuses some that the RFC allows.
    headers = {
        "Authorization": keys.authorization(pem, letter.service, to.site),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(letter.keep_seconds),
        "Urgency": "high",
    }
    return headers, body, _tls()


@cache
def _tls() -> ssl.SSLContext:
    import httpx

    return httpx.create_ssl_context()


def _seconds(retry_after: str) -> float:
    """It is a number of seconds, or a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    return (parse_http_date_safe(retry_after) or 0) - timezone.now().timestamp()
