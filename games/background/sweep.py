"""Every few seconds: store who is here, tell the pages, and catch changes that were not announced.

A room is settled while all its people have a socket on this process and nothing needs tending.
Most rooms are, and of those only the version is looked at. A club's table never is, since its
people must also be counted at its night.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass

from django.utils import timezone

from games.live import presence
from games.live.audiences import hub
from games.models import Room
from games.rooms import absence
from games.state import database, snapshots
from games.state.snapshots import Snapshot

Present = dict[str, frozenset[str]]


@dataclass(frozen=True)
class Stock:
    """Of the pages that needed looking at."""

    here: presence.ByPage
    rooms: Mapping[str, Snapshot]
    settled: set[str]


class Sweep:
    def __init__(self, alone: Callable[[str], AbstractContextManager[None]]) -> None:
        """`alone` keeps a failure in the room with that code from stopping the rest."""
        self._alone = alone
        self._absences = absence.Absences()

    async def run(self) -> None:
        present = {page: audience.devices for page, audience in hub.audiences.items()}
        for page, devices in presence.noted().items():
            present[page] = devices.union(present.get(page, ()))
        settled_at = {a.settled_at: page for page, a in hub.audiences.items() if a.settled_at}
        stock = await database.run(self._take_stock, present, settled_at)

        for page, here in stock.here.items():
            if audience := hub.audiences.get(page):
                room, audience.settled_at = stock.rooms.get(page), None
                if room is None or room is not audience.state:
                    audience.offer(room)
                elif page in stock.settled and audience.devices is present[page]:
                    # The very same set: nobody came, went or polled during this sweep.
                    audience.settled_at = room.room.id, room.version
                await audience.show_presence(here)

    def _take_stock(self, present: Present, settled_at: Mapping[tuple[int, int], str]) -> Stock:
        now = timezone.now()
        watched = Room.objects.filter(id__in=[room_id for room_id, _ in settled_at])
        versions = watched.values_list("id", "version")
        unchanged = {settled_at[version] for version in versions if version in settled_at}
        found = snapshots.current_of(_codes(present.keys() - unchanged))
        rooms = {snapshot.room.page: snapshot for snapshot in found.values()}
        for page, snapshot in rooms.items():
            if home := snapshot.room.home:  # being at a table is being at its event
                present[home] = present[page].union(present.get(home, ()))
        presence.store(present, now)

        here = {page: present[page] for page in present.keys() - unchanged}
        # Only for those who are not on this process need the others be asked.
        complete = {page for page, snapshot in rooms.items() if not snapshot.away(here[page])}
        elsewhere = presence.seen_on(here.keys() - complete, now - presence.HERE_FOR)
        stock = Stock({**here, **elsewhere}, rooms, settled=set())

        self._absences.forget_old(now)
        for page, snapshot in rooms.items():
            if absence.needs_tending(snapshot, stock.here[page]):
                with self._alone(snapshot.room.code):
                    self._absences.tend(snapshot, stock.here[page], now)
            elif page in complete and not snapshot.room.home:
                stock.settled.add(page)
        return stock


def _codes(pages: Iterable[str]) -> list[str]:
    return [page.split("/")[2] for page in pages if page.startswith("/r/")]
