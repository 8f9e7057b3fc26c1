"""Keeps a quiet socket talking, so that its page can tell it from a dead one.

On a big server there are many more beats than moves, so a beat touches as little as it can.
"""

import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

# A page turns to HTTP when its socket has been silent for a little longer than these two together.
QUIET_SECONDS, CHECK_SECONDS = 3.7, 0.2


@dataclass(slots=True, eq=False)
class Heartbeat:
    say: Callable[[str], Awaitable[None]]
    version: int = 0
    spoke_at: float = 0

    def start(self) -> None:
        _running[self] = None
        self.put_off()

    def stop(self) -> None:
        _running.pop(self, None)

    def put_off(self) -> None:
        """Any frame does as well as a beat."""
        self.spoke_at = time.monotonic()
        if self in _running:
            _running.move_to_end(self)


# The longest silent first, so that finding those that are due does not mean looking at all.
_running: OrderedDict[Heartbeat, None] = OrderedDict()


async def send_due() -> None:
    now = time.monotonic()
    while _running and (beat := next(iter(_running))).spoke_at <= now - QUIET_SECONDS:
        beat.spoke_at = now
        _running.move_to_end(beat)
        await beat.say(f'{{"type":"beat","version":{beat.version}}}')
