"""A night's three live pages, as they are first loaded."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from games.club import screens
from games.club.models import Night
from games.club.nights.board import Board, find_board
from games.club.web.clubs import ask_for_key
from games.common import Refused, Visitor, limits, visitor
from games.live import presence
from games.screens.templating import page
from games.web.errors import wants_json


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


def live_context(request: HttpRequest, code: str, view: screens.View) -> dict[str, Any]:
    board, who = visit(request, code, view)
    key = request.GET.get("key", "") if view == "screen" else ""
    away = board.away(presence.here(board.night.page)) if view == "host" else []
    return screens.context(board, view, who, key) | {"away": away}


def done(request: HttpRequest, then: str) -> HttpResponse:
    return JsonResponse({"type": "done"}) if wants_json(request) else redirect(then)


@require_safe
def live_page(request: HttpRequest, code: str, view: screens.View) -> HttpResponse:
    try:
        return page(request, "night/page.html", **live_context(request, code, view))
    except Refused as refusal:
        if refusal.code != "forbidden":
            raise
        return ask_for_key(request, refusal)


@require_safe
def state_json(request: HttpRequest, code: str) -> HttpResponse:
    return JsonResponse(screens.state(*visit(request, code, "pupil")))
