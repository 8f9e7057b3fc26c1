"""What the host does to a night."""

from collections.abc import Callable
from datetime import datetime
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.club import clubs, members
from games.club.changes import changing_night
from games.club.models import Night, Table
from games.club.nights import attendance, bell, naming, rounds, steering, tables
from games.club.web import forms
from games.club.web.nights import done, to_change, visit
from games.common import url


def _end_time(night: Night, ends: str = "", zone: str = "") -> datetime | None:
    night.zone = night.zone or zone
    return bell.read_end(ends[:40], ZoneInfo(zone) if zone else night.hosts_zone, timezone.now())


def _void(night: Night, table: Table, void: bool) -> None:
    night.tables.filter(id=table.id).update(void=void)


END = ("ends", "zone")
SETTINGS = ("rules", "pace", "hints", "turn_seconds", "naming", "locked", "show_dice")
# Each is given the night, and these fields.
ACTIONS: dict[str, tuple[Callable[..., None], tuple[str, ...]]] = {
    "pause": (steering.pause, ()),
    "resume": (steering.resume, ()),
    "adjourn": (steering.adjourn, ()),
    "end_round": (steering.end_round, ()),
    "end_night": (steering.end_night, ()),
    "set_end": (lambda night, **end: steering.set_end(night, _end_time(night, **end)), END),
    "approve": (naming.approve, ("claim",)),
    "decline": (naming.decline, ("claim",)),
    "approve_all": (naming.approve_all, ("up_to",)),
    "play_out": (attendance.play_out, ("entry",)),
    "remove": (attendance.remove, ("entry",)),
    "erase": (attendance.erase, ("entry", "erased")),
    "let_in": (attendance.let_in, ("entry",)),
    "seat": (lambda night, entry: tables.seat_late(night, entry.device), ("entry",)),
    "rename": (members.rename_entry, ("entry", "name")),
    "void": (_void, ("table", "void")),
    "settings": (lambda night, **chosen: vars(night).update(chosen), SETTINGS),
}


@require_POST
def change(request: HttpRequest, code: str) -> HttpResponse:
    night, _ = to_change(request, code, "host")
    action = forms.action(request, *ACTIONS)
    make, fields = ACTIONS[action]
    with changing_night(night):
        make(night, **forms.read(request, *fields, entry=night.entries, table=night.tables))
    return done(request, url("night-results" if action == "void" else "night-host", code))


@require_POST
def start_round(request: HttpRequest, code: str) -> HttpResponse:
    night, _ = to_change(request, code, "host")
    with changing_night(night):
        fields = forms.read(request, "round", *END)
        if fields.pop("round", None) != night.round:  # else it is a second click on the button
            rounds.start_round(night, _end_time(night, **fields))
    return done(request, url("night-host", code))


@require_POST
def delete(request: HttpRequest, code: str) -> HttpResponse:
    board, _ = visit(request, code, "host")
    clubs.delete_night(board.night)
    return redirect("club", board.night.club.code)
