"""Every few seconds: take the roll call, and catch the changes that were not announced."""

from django.utils import timezone

from games.background import absence, roll_call
from games.background.failures import alone
from games.common import Page
from games.live import hub, presence
from games.state import Snapshot, database, store


async def sweep(absences: absence.Absences) -> None:
    here, rooms = await database.run(_look, roll_call.on_this_process(), absences)
    for page, devices in here.items():
        if audience := hub.audiences.get(page):
            if page not in rooms or rooms[page] is not audience.state:
                audience.offer(rooms.get(page))
            await audience.show_presence(devices)


def _look(
    present: roll_call.Present, absences: absence.Absences
) -> tuple[presence.ByPage, dict[Page, Snapshot]]:
    now, codes = timezone.now(), [page.code for page in present if page.route == "room"]
    rooms = {snapshot.room.page: snapshot for snapshot in store.current_of(codes).values()}
    here = roll_call.take(present, rooms, now)
    for page, snapshot in rooms.items():
        if absence.needs_tending(snapshot, here[page]):
            with alone(page.code):
                absences.tend(snapshot, here[page], now)
    return here, rooms
