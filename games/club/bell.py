"""Reading when a round must end, as a teacher types it."""

import re
from datetime import datetime, timedelta, timezone

from games.refusals import Refused

LONGEST = timedelta(hours=4)

_MINUTES = re.compile(r"(\d{1,3}) ?(m|min[a-z.]*)?", re.ASCII)
_CLOCK = re.compile(
    r"(?:kell |at )?([01]?\d|2[0-3])[:.,]([0-5]\d)(?::00)? ?([ap]\.?m\.?)?", re.ASCII
)


def read_end(typed: str, utc_offset: str, now: datetime) -> datetime | None:
    """Minutes from now, or a time of day on the browser's clock. Empty is no limit."""
    text = " ".join(typed.lower().split())
    if not text:
        return None
    candidates = []
    if minutes := _MINUTES.fullmatch(text):
        candidates = [now + timedelta(minutes=int(minutes[1]))]
    elif clock := _CLOCK.fullmatch(text):
        hour, minute = int(clock[1]), int(clock[2])
        today = now.astimezone(_zone(utc_offset)).replace(hour=hour, minute=minute, second=0)
        # "2:45" in the afternoon is 14:45, and "0:15" late in the evening is tomorrow.
        candidates = [today + timedelta(hours=later) for later in (0, 12, 24)[:: 1 + (hour > 12)]]
    for end in candidates:
        if now < end <= now + LONGEST:
            return end
    raise Refused(
        "malformed", "Give the minutes, like 20, or a time within the next four hours, like 14:45."
    )


def _zone(utc_offset: str) -> timezone | None:
    """In minutes east of Greenwich. Without the script there is none, and the server's is used."""
    known = re.fullmatch(r"-?\d{1,3}", utc_offset, re.ASCII)
    return timezone(timedelta(minutes=int(utc_offset))) if known else None
