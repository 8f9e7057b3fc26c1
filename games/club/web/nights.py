"""A night's three live pages, and what pupils and the host do on them."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from games.club import clubs, members, screens
from games.club.changes import changing_night
from games.club.models import Entry, Night
from games.club.nights import bell, joining, rounds
from games.club.nights.board import Board, find_board
from games.club.web import forms
from games.club.web.clubs import ask_for_key
from games.common import limits
from games.common.devices import Visitor, visitor
from games.common.names import clean_name
from games.common.refusals import Refused, wrong_value
from games.live import presence
from games.screens.templating import page
from games.web import parsing
from games.web.errors import refusal_response, wants_json

NIGHT_ACTIONS: dict[str, Callable[[Night], None]] = {
    "pause": rounds.pause,
    "resume": rounds.resume,
    "adjourn": rounds.adjourn,
    "end_round": rounds.end_round,
    "end_night": rounds.end_night,
    "approve_all": joining.approve_all,
}
ENTRY_ACTIONS: dict[str, Callable[[Entry], None]] = {
    "approve": joining.approve,
    "decline": joining.decline,
    "play_out": joining.play_out,
    "remove": joining.remove,
    "let_in": joining.let_in,
    "seat": lambda entry: rounds.seat_late(entry.night, entry.device),
}


def visit(request: HttpRequest, code: str, view: screens.View) -> tuple[Board, Visitor]:
    who = visitor(request)
    board = find_board(code, who)
    screens.check_access(board, view, who, request.GET.get("key", ""))
    presence.note(board.night.page, who.device)
    return board, who


def _to_change(request: HttpRequest, code: str, view: screens.View) -> tuple[Night, Visitor]:
    """A night of its own to write to: the board's is shared with other requests."""
    board, who = visit(request, code, view)
    limits.MOVES.spend(who.device)
    return Night(id=board.night.id, club_id=board.night.club_id), who


def _context(request: HttpRequest, code: str, view: screens.View) -> dict[str, Any]:
    board, who = visit(request, code, view)
    key = request.GET.get("key", "") if view == "screen" else ""
    away = board.away(presence.here(board.night.page))
    return screens.context(board, view, who, key) | {"away": away}


def _done(request: HttpRequest, then: str) -> HttpResponse:
    return JsonResponse({"type": "done"}) if wants_json(request) else redirect(then)


@require_safe
def live_page(request: HttpRequest, code: str, view: screens.View) -> HttpResponse:
    try:
        return page(request, "night/page.html", **_context(request, code, view))
    except Refused as refusal:
        if refusal.code != "forbidden":
            raise
        return ask_for_key(request, refusal)


@require_safe
def poll(request: HttpRequest, code: str, view: screens.View) -> HttpResponse:
    board, who = visit(request, code, view)
    frame: dict[str, Any] = {"type": "beat", "version": screens.version(board, view)}
    if request.GET.get("version") != str(frame["version"]):
        frame = screens.update(board, view, who, request.GET.get("key", ""), None) or frame
    away = [] if view == "pupil" else board.away(presence.here(board.night.page))
    return JsonResponse({**frame, "away": away})


@require_safe
def state_json(request: HttpRequest, code: str) -> HttpResponse:
    return JsonResponse(screens.state(*visit(request, code, "pupil")))


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    night, who = _to_change(request, code, "pupil")
    typed = request.POST.get("name", "")
    try:
        limits.ADDRESS_JOINS.spend(who.address)
        with changing_night(night):
            another = "another" in request.POST
            joining.join(night, who.device, clean_name(typed), who.language, another=another)
    except Refused as refusal:
        context = _context(request, code, "pupil") | {
            "typed_name": typed[:200],
            "here": f"/n/{code}/",
        }
        return refusal_response(request, refusal, "night/page.html", **context)
    return _done(request, night.page)


@require_POST
def pupil_action(
    request: HttpRequest, code: str, action: Callable[[Night, str], None]
) -> HttpResponse:
    night, who = _to_change(request, code, "pupil")
    with changing_night(night):
        action(night, who.device)
    return _done(request, night.page)


def _end_time(request: HttpRequest) -> datetime | None:
    typed, zone = request.POST.get("ends", ""), request.POST.get("utc_offset", "")
    return bell.read_end(typed[:40], zone, timezone.now())


@require_POST
def start_round(request: HttpRequest, code: str) -> HttpResponse:
    night, _ = _to_change(request, code, "host")
    with changing_night(night):
        rounds.start_round(night, _end_time(request))
    return _done(request, f"{night.page}host/")


@require_POST
def host_action(request: HttpRequest, code: str) -> HttpResponse:
    night, _ = _to_change(request, code, "host")
    action = request.POST.get("action", "")
    with changing_night(night):
        entries = night.entries.all()
        if action in NIGHT_ACTIONS:
            NIGHT_ACTIONS[action](night)
        elif action in ENTRY_ACTIONS:
            ENTRY_ACTIONS[action](forms.row(request, "entry", entries))
        elif action == "rename":
            member = forms.row(request, "member", night.club.members.all())
            members.rename(member, clean_name(request.POST.get("name", "")))
        elif action == "set_end":
            rounds.set_end(night, _end_time(request))
        elif action == "void":
            table = forms.row(request, "table", night.tables.all())
            night.tables.filter(id=table.id).update(void=forms.flag(request, "void"))
        elif action == "settings":
            _apply_settings(request, night)
        else:
            raise wrong_value("action")
    return _done(request, night.page + ("results/" if action == "void" else "host/"))


def _apply_settings(request: HttpRequest, night: Night) -> None:
    given = request.POST
    settings = parsing.options_from_form(given, "rules", "pace")
    for name in given.keys() & {"hints", "locked", "show_dice"}:
        settings[name] = forms.flag(request, name)
    if "naming" in given:
        settings["naming"] = forms.one_of(request, "naming", Night.Naming.values)
    if "turn_seconds" in given:
        allowed = {str(seconds): seconds for seconds in parsing.TURN_SECONDS}
        settings["turn_seconds"] = forms.choice(request, "turn_seconds", allowed)
    for name, value in settings.items():
        setattr(night, name, value)


@require_POST
def delete(request: HttpRequest, code: str) -> HttpResponse:
    board, _ = visit(request, code, "host")
    clubs.delete_night(board.night)
    return redirect(board.night.club.page)
