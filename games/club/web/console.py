"""What the host does to a night."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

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
from games.web.forms import Form


def _end_time(ends: str = "", utc_offset: str = "") -> datetime | None:
    return bell.read_end(ends[:40], utc_offset, timezone.now())


def _void(night: Night, table: Table, void: bool) -> None:
    night.tables.filter(id=table.id).update(void=void)


def _settings(night: Night, **settings: Any) -> None:
    for name, value in settings.items():
        setattr(night, name, value)


# Each is given the night, and the fields of its form.
ACTIONS: dict[str, tuple[Callable[..., None], type[Form]]] = {
    "pause": (steering.pause, Form),
    "resume": (steering.resume, Form),
    "adjourn": (steering.adjourn, Form),
    "end_round": (steering.end_round, Form),
    "end_night": (steering.end_night, Form),
    "set_end": (lambda night, **end: steering.set_end(night, _end_time(**end)), forms.Ending),
    "approve": (naming.approve, forms.Answer),
    "decline": (naming.decline, forms.Answer),
    "approve_all": (naming.approve_all, Form),
    "play_out": (attendance.play_out, forms.OfEntry),
    "remove": (attendance.remove, forms.OfEntry),
    "let_in": (attendance.let_in, forms.OfEntry),
    "seat": (lambda night, entry: tables.seat_late(night, entry.device), forms.OfEntry),
    "rename": (lambda night, **fields: members.rename(**fields), forms.Renaming),
    "void": (_void, forms.Voiding),
    "settings": (_settings, forms.Settings),
}


@require_POST
def change(request: HttpRequest, code: str) -> HttpResponse:
    night, _ = to_change(request, code, "host")
    action = forms.action(request, *ACTIONS)
    make, form = ACTIONS[action]
    with changing_night(night):
        rows = {"entry": night.entries, "member": night.club.members, "table": night.tables}
        make(night, **forms.read(form, request, **rows))
    return done(request, url("night-results" if action == "void" else "night-host", code))


@require_POST
def start_round(request: HttpRequest, code: str) -> HttpResponse:
    night, _ = to_change(request, code, "host")
    with changing_night(night):
        rounds.start_round(night, _end_time(**forms.read(forms.Ending, request)))
    return done(request, url("night-host", code))


@require_POST
def delete(request: HttpRequest, code: str) -> HttpResponse:
    board, _ = visit(request, code, "host")
    clubs.delete_night(board.night)
    return redirect("club", board.night.club.code)
