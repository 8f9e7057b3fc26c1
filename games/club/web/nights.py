"""A night's three live pages, and what pupils do on them."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from games.club import screens
from games.club.changes import changing_night
from games.club.models import Night
from games.club.nights import joining
from games.club.nights.board import Board, find_board
from games.club.web import forms
from games.club.web.clubs import ask_for_key
from games.common import Refused, Visitor, limits, url, visitor
from games.live import presence
from games.screens.templating import page
from games.web.errors import refusal_response, wants_json


def visit(request: HttpRequest, code: str, view: screens.View) -> tuple[Board, Visitor]:
    who = visitor(request)
    board = find_board(code, who)
    screens.check_access(board, view, who, request.GET.get("key", ""))
    presence.note(board.night.page, who.device)
    return board, who


def to_change(request: HttpRequest, code: str, view: screens.View) -> tuple[Night, Visitor]:
    """A night of its own to write to: the board's is shared with other requests."""
    board, who = visit(request, code, view)
    limits.MOVES.spend(who.device)
    return Night(id=board.night.id, club_id=board.night.club_id), who


def _context(request: HttpRequest, code: str, view: screens.View) -> dict[str, Any]:
    board, who = visit(request, code, view)
    key = request.GET.get("key", "") if view == "screen" else ""
    away = board.away(presence.here(board.night.page))
    return screens.context(board, view, who, key) | {"away": away}


def done(request: HttpRequest, then: str) -> HttpResponse:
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
    night, who = to_change(request, code, "pupil")
    here, typed = url("night", code), request.POST.get("name", "")[:200]
    try:
        limits.ADDRESS_JOINS.spend(who.address)
        with changing_night(night):
            joining.join(night, who.device, who.language, **forms.read(request, "name", "another"))
    except Refused as refusal:
        context = _context(request, code, "pupil") | {"typed_name": typed, "here": here}
        return refusal_response(request, refusal, "night/page.html", **context)
    return done(request, night.page.path)


@require_POST
def pupil_action(
    request: HttpRequest, code: str, action: Callable[[Night, str], None]
) -> HttpResponse:
    night, who = to_change(request, code, "pupil")
    with changing_night(night):
        action(night, who.device)
    return done(request, night.page.path)
