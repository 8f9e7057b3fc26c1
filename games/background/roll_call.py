"""Who is on each live page: on this process, and by what the others have stored."""

from collections.abc import Collection, Mapping
from datetime import datetime

from games.common.pages import Page
from games.live import presence
from games.live.audiences import hub
from games.state.snapshots import Snapshot

Present = dict[Page, frozenset[str]]


def on_this_process() -> Present:
    present = {page: audience.devices for page, audience in hub.audiences.items()}
    for page, devices in presence.noted().items():
        present[page] = devices.union(present.get(page, ()))
    return present


def take(
    present: Present, settled: Collection[Page], rooms: Mapping[Page, Snapshot], now: datetime
) -> presence.ByPage:
    """Stores who is on this process, and gives who is anywhere on the pages that are unsettled."""
    for page, snapshot in rooms.items():
        if event := snapshot.room.event:  # being at a table is being at its event
            present[event] = present[page].union(present.get(event, ()))
    presence.store(present, now)
    here = {page: present[page] for page in present.keys() - settled}
    # Only for those who are not on this process need the others be asked.
    complete = {page for page, snapshot in rooms.items() if not snapshot.away(here[page])}
    return {**here, **presence.seen_on(here.keys() - complete, now - presence.HERE_FOR)}
