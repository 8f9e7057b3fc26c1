"""Every few seconds: take the roll call, and catch the changes that were not announced.

A room is settled while all its people have a socket on this process and nothing needs tending.
Most rooms are, and of those only the version is looked at. An event's table never is, since its
people must also be counted at the event.
"""

from collections.abc import Mapping

from django.utils import timezone

from games.background import absence, roll_call
from games.background.failures import alone
from games.common.pages import Page
from games.live import presence
from games.live.audiences import hub
from games.models import Room
from games.state import database, store
from games.state.snapshots import Snapshot


async def sweep(absences: absence.Absences) -> None:
    present = roll_call.on_this_process()
    settled_at = {a.settled_at: page for page, a in hub.audiences.items() if a.settled_at}
    here, rooms = await database.run(_look, present, settled_at, absences)
    for page, devices in here.items():
        if audience := hub.audiences.get(page):
            room, audience.settled_at = rooms.get(page), None
            if room is None or room is not audience.state:
                audience.offer(room)
            # The very same set: nobody came, went or polled during this sweep.
            elif audience.devices is present[page] and _is_settled(room, audience.devices):
                audience.settled_at = room.room.id, room.version
            await audience.show_presence(devices)


def _is_settled(room: Snapshot, devices: frozenset[str]) -> bool:
    return not (room.room.event or room.away(devices) or absence.needs_tending(room, devices))


def _look(
    present: roll_call.Present,
    settled_at: Mapping[tuple[int, int], Page],
    absences: absence.Absences,
) -> tuple[presence.ByPage, dict[Page, Snapshot]]:
    now = timezone.now()
    watched = Room.objects.filter(id__in=[room_id for room_id, _ in settled_at])
    settled = {settled_at[at] for at in watched.values_list("id", "version") if at in settled_at}
    codes = [page.code for page in present.keys() - settled if page.route == "room"]
    rooms = {snapshot.room.page: snapshot for snapshot in store.current_of(codes).values()}
    here = roll_call.take(present, settled, rooms, now)
    absences.forget_old(now)
    for page, snapshot in rooms.items():
        if absence.needs_tending(snapshot, here[page]):
            with alone(page.code):
                absences.tend(snapshot, here[page], now)
    return here, rooms
