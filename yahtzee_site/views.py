"""The pages that belong to the whole site."""

from typing import Any

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from games.club.clubs import hosted_by, unfinished_nights
from games.club.models import Night
from games.club.nights.board import find_board
from games.common import Refused, Visitor, limits, visitor
from games.common.codes import read_code
from games.models import Room
from games.rooms.opening import find_room, unfinished_rooms
from games.screens.templating import page
from games.web import rooms
from games.web.errors import refusal_response


def _home_context(who: Visitor, typed_name: str = "") -> dict[str, Any]:
    return {
        "unfinished": unfinished_rooms(who.device),
        "nights": unfinished_nights(who.device),
        "clubs": hosted_by(who.device),
        "origin": who.origin,
        "name": typed_name,
    }


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return page(request, "home.html", **_home_context(visitor(request)))


@require_POST
def new_room(request: HttpRequest) -> HttpResponse:
    try:
        return rooms.create(request)
    except Refused as refusal:
        context = _home_context(visitor(request), request.POST.get("name", "")[:200])
        return refusal_response(request, refusal, "home.html", **context)


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    """One box for every code, a room's or a club night's."""
    typed, who = request.GET.get("code", "")[:500], visitor(request)
    code = read_code(typed)
    try:
        if Night.objects.filter(event__code=code).exists():
            return redirect(find_board(code, who).night.page.path)
        return redirect(find_room(code, who).room.page.path)
    except Refused as refusal:
        return refusal_response(request, refusal, typed_code=typed)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    checks = {"database": True, "redis": limits.counters.check()}
    try:
        Room.objects.exists()
    except Error:
        checks["database"] = False
    failing = [name for name, works in checks.items() if not works]
    return JsonResponse({"ok": not failing, "failing": failing}, status=503 if failing else 200)
