"""One process's relay on a real Redis, with the test as the other process."""

import asyncio
import json
from itertools import count

import pytest

from games.background.clock import Clock
from games.common import Page
from games.live import hub, relay
from tests.operations.helpers import frozen

PAGE, CHANNEL = Page("room", "KTMRPD"), "yahtzee.room.KTMRPD"
NUMBERS = count()


@pytest.fixture
def heard(monkeypatch, settings, redis):
    frames = []
    settings.REDIS_URL = redis.url
    for name in ("forward", "pages_changed"):
        monkeypatch.setattr(hub, name, getattr(hub, name))
    monkeypatch.setattr(hub, "audiences", {PAGE: None})
    monkeypatch.setattr(hub, "offer", lambda page, frame: frames.append(frame))
    return frames


def beside_the_relay(test):
    async def run():
        job = asyncio.create_task(Clock().repeat(relay.Relay().run, 0.05))
        async with asyncio.timeout(20):
            await test()
        job.cancel()

    asyncio.run(run())


async def until(is_so):
    while not is_so():
        await asyncio.sleep(0.02)


async def reaction_is_heard(redis, heard):
    frame = {"type": "reaction", "number": next(NUMBERS)}
    message = "f" * 32 + json.dumps({"page": PAGE, "frame": frame})
    await until(lambda: redis.ask("PUBLISH", CHANNEL, message) and frame in heard)


def test_after_a_message_that_cannot_be_read_it_hears_other_workers_again(redis, heard, caplog):
    async def test():
        await until(lambda: redis.ask("PUBLISH", CHANNEL, "nonsense"))
        await reaction_is_heard(redis, heard)

    beside_the_relay(test)
    assert "The clock failed" in caplog.text


def test_it_does_not_hear_its_own_news_again(redis, heard):
    async def test():
        await reaction_is_heard(redis, heard)
        before = redis.ask("INFO", "commandstats")["cmdstat_publish"]["calls"]
        hub.forward(PAGE, {"type": "own"})
        await until(lambda: redis.ask("INFO", "commandstats")["cmdstat_publish"]["calls"] > before)
        await reaction_is_heard(redis, heard)

    beside_the_relay(test)
    assert {"type": "own"} not in heard


def test_it_notices_connections_that_have_gone_silent(redis, heard, caplog, monkeypatch):
    monkeypatch.setattr(relay, "CHECK_SECONDS", 0.3)
    caplog.set_level("INFO", relay.log.name)

    async def test():
        await reaction_is_heard(redis, heard)
        with frozen(redis):
            await until(lambda: "Redis is away" in caplog.text)
        await until(lambda: "Redis is back" in caplog.text)
        await reaction_is_heard(redis, heard)

    beside_the_relay(test)


def test_the_options_in_the_url_do_not_change_what_it_hears(redis, heard, settings):
    settings.REDIS_URL += "?protocol=3&decode_responses=true"
    beside_the_relay(lambda: reaction_is_heard(redis, heard))
