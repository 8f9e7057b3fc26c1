"""A night's three live pages, as they are first loaded."""

from typing import Any

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_http_methods, require_safe

from games.club import clubs, screens
from games.club.lessons import LESSONS
from games.club.models import Night
from games.club.nights.board import Board, find_board
from games.club.web.clubs import ask_for_key
from games.common import Refused, Visitor, limits, visitor
from games.common.codes import read_secret
from games.live import presence
from games.screens.templating import page
from games.web.errors import refusal_response, wants_json

SCREEN_SECONDS = 14 * 24 * 3600


def visit(request: HttpRequest, code: str, view: screens.View) -> tuple[Board, Visitor]:
    who = visitor(request)
    board = find_board(code, who)
    screens.check_access(board, view, who, request.COOKIES.get(screens.screen_cookie(code), ""))
    if view == "host":
        clubs.note_opened(board.night.club)
    presence.note(board.night.page, who.device)
    if board.night.lesson:
        LESSONS[board.night.lesson].prepare()
    return board, who


def owners_visit(request: HttpRequest, code: str) -> Board:
    """For what a colleague may not do."""
    board, who = visit(request, code, "host")
    if who.device not in board.lineup.owners:
        raise clubs.not_the_host()
    return board


def to_change(request: HttpRequest, code: str, view: screens.View) -> tuple[Night, Visitor]:
    """A night of its own to write to: the board's is shared with other requests."""
    board, who = visit(request, code, view)
    limits.MOVES.spend(who.device)
    if view == "host" and (cover := board.lineup.cover) and who.device not in board.lineup.owners:
        cover.check_change(board.night, request.POST.get("action", ""))
    return Night(id=board.night.id, club_id=board.night.club_id), who


def live_context(request: HttpRequest, code: str, view: screens.View) -> dict[str, Any]:
    board, who = visit(request, code, view)
    away = board.away(presence.here(board.night.page)) if view == "host" else []
    return screens.context(board, view, who) | {
        "away": away,
        "language": screens.language(board, view, who),
    }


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


@require_http_methods(["GET", "HEAD", "POST"])
@xframe_options_sameorigin  # the desk shows it
@csp_replace({"frame-ancestors": ["'self'"]})  # type: ignore[arg-type]  # its types allow no code
def projector(request: HttpRequest, code: str) -> HttpResponse:
    """A view-only link's key comes by a form, from after its #. Saved links have it after a ?."""
    key = read_secret(request.POST.get("key") or request.GET.get("key", ""))[:100]
    if key:
        request.COOKIES[screens.screen_cookie(code)] = key
    try:
        context = live_context(request, code, "screen")
    except Refused as refusal:
        if refusal.code != "forbidden":
            raise
        return refusal_response(
            request, refusal, "night/screen_key.html", tried=bool(key), here=request.path
        )
    response = (
        redirect(request.path)
        if request.method == "POST"
        else page(request, "night/page.html", **context)
    )
    if key and key == context["night"].screen_key:
        response.set_cookie(
            screens.screen_cookie(code),
            key,
            SCREEN_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=request.is_secure(),
        )
    return response


@require_safe
def state_json(request: HttpRequest, code: str) -> HttpResponse:
    return JsonResponse(screens.state(*visit(request, code, "pupil")))
