"""A round in which the whole class has the same dice. It runs inside `changing_night`.

Each device has a room of its own, so that no phone is sent the others' cards.
"""

from collections.abc import Callable, Sequence

from django.utils import timezone

from games.club.models import Entry, Night
from games.club.nights import tables
from games.club.nights.table_sizes import LARGEST
from games.coach import tables as coach_tables
from games.common import Refused
from games.engine.dice import REAL, SAME
from games.engine.rules import RULE_SETS
from games.models import Deal, Gate
from games.rooms.gate import steps
from games.state import deadlines


def running(night: Night) -> Gate | None:
    gates = Gate.objects.filter(event=night.event_id).exclude(stage=Gate.Stage.OVER)
    return gates.first() if night.round else None


def start(night: Night, parties: Sequence[list[Entry]], pauses: bool) -> None:
    on_paper = [party[0] for party in parties if party[0].no_device]
    on_phones = [party for party in parties if not party[0].no_device]
    deal = Deal.objects.create(gated=True)
    for number, party in enumerate(on_phones, start=1):
        tables.open_table(night, party, SAME.id, number, deal, in_class=True)
    for first in range(0, len(on_paper), LARGEST):
        tables.open_table(night, on_paper[first : first + LARGEST], REAL.id, in_class=True)
    gate = Gate.objects.create(
        deal=deal,
        event=night.event,
        round=night.round,
        rules=night.rules,
        seconds=night.throw_seconds,
        coach=night.coach,
        pauses=pauses or not on_phones,
        on_paper=bool(on_paper),
        closes_at=night.ends_at,
        due_at=timezone.now() + steps.PAUSES[Gate.Stage.RACE],
        patient_until=timezone.now() + deadlines.GRACE,
    )
    if not gate.pauses:
        change(night, steps.go_on)
    elif night.coach:
        coach_tables.prepare(night.rules)


def change(night: Night, how: Callable[[Gate], object]) -> None:
    if found := running(night):
        with steps.changing(found.id) as gate:
            how(gate)


def adjust(night: Night, **fields: object) -> None:
    change(night, lambda gate: vars(gate).update(fields))


def go_on(night: Night, moment: str) -> None:
    """Cuts a clock or a pause short, if it is still the one that the host was looking at."""

    def if_still_then(gate: Gate) -> None:
        if gate.moment == moment and not gate.paused:
            steps.go_on(gate)

    change(night, if_still_then)


def seat_late(night: Night, entries: list[Entry]) -> None:
    """At once, with the missed turns played by the easy bot."""

    def seat(gate: Gate) -> None:
        if entries[0].no_device:
            gate.on_paper = True
            tables.open_table(night, entries, REAL.id, in_class=True)
            return
        if gate.turn >= len(RULE_SETS[gate.rules].boxes):
            raise Refused("illegal", "No table can take a player now. The next round has a seat.")
        own = next(iter(tables.running_for(night, entries[0].device)), None)
        if own:
            tables.add_to(own, entries)
        else:
            own = tables.open_table(night, entries, SAME.id, None, gate.deal, in_class=True)
        steps.catch_up(gate, own.room.code)

    change(night, seat)
