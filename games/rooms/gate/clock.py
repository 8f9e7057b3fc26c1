"""When a class game goes on: all have chosen, the rest are gone, or the time is up."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.common import Page
from games.live import presence, witnesses
from games.models import Gate, Player
from games.rooms.gate import steps
from games.rooms.timeouts import WITNESS_PATIENCE
from games.state import deadlines

Stage = Gate.Stage
ON = (Stage.CHOOSING, Stage.CHOICES, Stage.RACE)

GONE_AFTER = timedelta(seconds=15)
# A throw at which nobody has a choice is still seen.
SHORTEST_THROW = timedelta(seconds=2)


def running() -> QuerySet[Gate]:
    return Gate.objects.filter(stage__in=ON, paused=False).select_related("event").defer("race")


def after_a_choice(deal: int) -> bool:
    """Call once it is committed: of two last choices, the later then sees both. True if it was."""
    if _awaited(deal).exists():
        return False
    gate = running().filter(deal=deal, stage=Stage.CHOOSING).first()
    if gate is None or gate.waits_for_paper:
        return False
    _unless_changed(gate, _go_on_if_all_chose)
    return True


def tend(gate: Gate) -> None:
    now = timezone.now()
    if action := _what_is_due(gate, now):
        _unless_changed(gate, action)


def give_grace(gate: Gate) -> None:
    with steps.changing(gate.id) as locked:
        steps.restart_clock(locked)
        if locked.closes_at:
            locked.closes_at = max(locked.closes_at, timezone.now() + deadlines.GRACE)


def _what_is_due(gate: Gate, now: datetime) -> Callable[[Gate], None] | None:
    if gate.closes_at and gate.closes_at <= now:
        return steps.go_on
    if gate.due_at is None:
        return steps.restart_clock if _anybody_is_heard(gate, now) else None
    is_up = gate.due_at <= now
    if gate.stage != Stage.CHOOSING:
        return steps.go_on if is_up and not (gate.held and gate.stage == Stage.CHOICES) else None

    awaited = set(_awaited(gate.deal_id).values_list("device", flat=True))
    if not awaited:
        thrown_at = gate.due_at - timedelta(seconds=gate.seconds)
        is_seen = not gate.pauses or thrown_at + SHORTEST_THROW <= now
        return _go_on_if_all_chose if is_up or (is_seen and not gate.waits_for_paper) else None
    if not (is_up or _are_gone(awaited, gate, now)):
        return None
    if _anybody_is_heard(gate, now):
        return steps.go_on
    return _stop_clock if gate.due_at + WITNESS_PATIENCE <= now else None  # the wifi may be down


def _people(deal: int) -> QuerySet[Player]:
    return Player.objects.filter(game__deal=deal, out=False, bot="")


def _awaited(deal: int) -> QuerySet[Player]:
    return _people(deal).filter(stand_in="", noted__isnull=True).exclude(dice="")


def _are_gone(devices: set[str], gate: Gate, now: datetime) -> bool:
    if now < gate.patient_until or gate.waits_for_paper:
        return False
    return devices.isdisjoint(presence.here(gate.event.page, GONE_AFTER))


def _anybody_is_heard(gate: Gate, now: datetime) -> bool:
    seats = _people(gate.deal_id).values_list("game__room__code", "device")
    return any(witnesses.any_at(Page("room", code), [device], now) for code, device in seats)


def _go_on_if_all_chose(gate: Gate) -> None:
    if not _awaited(gate.deal_id).exists():
        steps.go_on(gate)


def _stop_clock(gate: Gate) -> None:
    gate.due_at = None


def _unless_changed(seen: Gate, action: Callable[[Gate], None]) -> None:
    """Another process may have been quicker."""
    with steps.changing(seen.id) as gate:
        if gate.version == seen.version:
            action(gate)
