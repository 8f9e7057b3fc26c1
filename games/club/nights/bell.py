"""Reading when a round must end, as a teacher types it."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta, timezone

from games.common import Refused

LONGEST = timedelta(hours=4)

_LENGTH = re.compile(
    r"(?:in )?(?P<count>[0-9]{1,3}) ?(?:m|min[a-z]*|(?P<hours>h|hours?|tun[a-z]+))?\.?(?: pärast)?"
)
_CLOCK = re.compile(
    r"(?:kell |kl\.? |at )?(?P<hour>[01]?[0-9]|2[0-3])(?:[:., ]?(?P<minute>[0-5][0-9])(?::00)?)?"
    r" ?(?:(?P<half>[ap])\.?m\.?)?"
)


def read_end(typed: str, utc_offset: str, now: datetime) -> datetime | None:
    """Minutes from now, or a time of day on the browser's clock. Empty is no limit."""
    text = " ".join(typed.lower().split())
    if not text:
        return None
    for end in _readings(text, now.astimezone(_zone(utc_offset))):
        if now < end <= now + LONGEST:
            return end
    raise Refused(
        "malformed", "Give the minutes, like 20, or a time within the next four hours, like 14:45."
    )


def _readings(text: str, now: datetime) -> Iterator[datetime]:
    if length := _LENGTH.fullmatch(text):
        yield now + timedelta(minutes=int(length["count"]) * (60 if length["hours"] else 1))
    elif clock := _CLOCK.fullmatch(text):
        hour = int(clock["hour"])
        # "2:45" in the afternoon is 14:45, and "0:15" late in the evening is tomorrow.
        hours = [hour, hour + 12] if 1 <= hour <= 12 else [hour]
        if clock["half"]:
            hours = [hour % 12 + 12 * (clock["half"] == "p")]
        start = now.replace(hour=0, minute=int(clock["minute"] or 0), second=0, microsecond=0)
        yield from (start + timedelta(days, hours=hour) for days in (0, 1) for hour in hours)


def _zone(utc_offset: str) -> timezone | None:
    """In minutes east of Greenwich. Without the script there is none, and the server's is used."""
    known = re.fullmatch(r"-?\d{1,3}", utc_offset, re.ASCII)
    return timezone(timedelta(minutes=int(utc_offset))) if known else None
