"""The pages that belong to the whole site."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from games.club.clubs import hosted_by, unfinished_nights
from games.club.models import Night
from games.club.nights.board import find_board
from games.common import Refused, limits, visitor
from games.common.codes import read_code
from games.rooms.opening import find_room, unfinished_rooms
from games.screens.templating import page
from games.state import database
from games.web.errors import refusal_response
from games.web.rooms import create


def _first_page(request: HttpRequest) -> dict[str, Any]:
    who = visitor(request)
    rooms, nights = unfinished_rooms(who.device), unfinished_nights(who.device)
    own = {"unfinished": rooms, "nights": nights, "clubs": hosted_by(who.device)}
    return {**own, "origin": who.origin, "name": request.POST.get("name", "")[:200]}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return page(request, "home.html", **_first_page(request))


@require_POST
def new_room(request: HttpRequest) -> HttpResponse:
    try:
        return create(request)
    except Refused as refusal:
        return refusal_response(request, refusal, "home.html", **_first_page(request))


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
    checks = {"database": database.can_be_written(), "redis": limits.counters.check()}
    failing = [name for name, works in checks.items() if not works]
    return JsonResponse({"ok": not failing, "failing": failing}, status=503 if failing else 200)
