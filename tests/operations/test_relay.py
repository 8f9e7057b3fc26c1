"""One process's relay on a real Redis, with the test as the other process."""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count

import pytest
from redis.asyncio import Redis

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


def another_says(redis, frame):
    return redis.ask("PUBLISH", CHANNEL, "f" * 32 + json.dumps({"frame": frame}))


async def reaction_is_heard(redis, heard):
    frame = {"type": "reaction", "number": next(NUMBERS)}
    await until(lambda: another_says(redis, frame) and frame in heard)


async def last_socket_leaves(redis, heard):
    await reaction_is_heard(redis, heard)
    hub.audiences.clear()
    hub.pages_changed()
    await until(lambda: not redis.ask("PUBSUB", "CHANNELS", CHANNEL))


@asynccontextmanager
async def another_listens(redis, channel=CHANNEL):
    """Gives a function that waits for the next message on the page."""
    async with Redis.from_url(redis.url) as client, client.pubsub() as listening:

        async def next_message():
            return json.loads((await listening.get_message(timeout=None))["data"][32:])

        await listening.subscribe(channel)
        await listening.get_message(timeout=None)
        yield next_message


async def says(redis, frame):
    """Then a word on a page that it does not listen on, which is always sent, and so last."""
    async with another_listens(redis, "yahtzee.room.BBBBBB") as next_message:
        hub.forward(PAGE, frame)
        hub.forward(Page("room", "BBBBBB"), None)
        await next_message()


def test_after_a_message_that_cannot_be_read_it_hears_other_workers_again(redis, heard, caplog):
    async def test():
        await until(lambda: redis.ask("PUBLISH", CHANNEL, "nonsense"))
        await reaction_is_heard(redis, heard)

    beside_the_relay(test)
    assert "The clock failed" in caplog.text


def test_it_does_not_hear_its_own_news_again(redis, heard):
    async def test():
        await reaction_is_heard(redis, heard)
        await says(redis, {"type": "own"})
        await reaction_is_heard(redis, heard)

    beside_the_relay(test)
    assert {"type": "own"} not in heard


def test_it_says_hello_on_each_page_and_tells_another_listener_everything(redis, heard):
    async def test():
        await last_socket_leaves(redis, heard)
        async with another_listens(redis) as next_message:
            hub.audiences[PAGE] = None
            hub.pages_changed()
            assert await next_message() == {"frame": relay.HELLO}
            for number in range(3):
                hub.forward(PAGE, {"number": number})
                assert await next_message() == {"frame": {"number": number}}

    beside_the_relay(test)


def test_alone_on_a_page_it_keeps_quiet_until_a_hello_and_then_says_to_look(redis, heard):
    async def test():
        await reaction_is_heard(redis, heard)
        await says(redis, {"type": "unheard"})
        async with another_listens(redis) as next_message:
            await says(redis, {"type": "before the hello"})
            another_says(redis, relay.HELLO)
            assert await next_message() == {"frame": relay.HELLO}
            assert await next_message() == {}
            hub.forward(PAGE, {"type": "after"})
            assert await next_message() == {"frame": {"type": "after"}}

    beside_the_relay(test)
    assert relay.HELLO not in heard


def test_with_no_socket_on_a_page_it_never_takes_the_one_listener_for_itself(redis, heard):
    async def test():
        await last_socket_leaves(redis, heard)
        async with another_listens(redis) as next_message:
            for number in range(3):
                hub.forward(PAGE, {"number": number})
                assert await next_message() == {"frame": {"number": number}}

    beside_the_relay(test)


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
