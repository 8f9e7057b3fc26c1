"""Keeps a quiet socket talking, so that its page can tell it from a dead one."""

import time

from games.live.audiences import hub

# A page turns to HTTP when its socket has been silent for a little longer than these two together.
QUIET_SECONDS, CHECK_SECONDS = 3.7, 0.2


async def send_due() -> None:
    """A beat says that the page is up to date. A process that cannot know keeps quiet, and its
    pages ask another or say that they are offline."""
    if hub.is_blind:
        return
    now = time.monotonic()
    for watcher in [w for a in hub.audiences.values() for w in a.watchers if w.beat_at <= now]:
        await watcher.beat()
