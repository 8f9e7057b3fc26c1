"""A device's own page: its history, and moving, hiding or erasing it."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.common import Refused, Visitor, limits, url, visitor
from games.history import again, forgetting, groups, learning, moving, record
from games.models import Game, Player
from games.screens.charts import Line, line_chart
from games.screens.templating import page
from games.state import profiles
from games.web import forms
from games.web.errors import refusal_response

LISTED = 30


def spender(request: HttpRequest) -> Visitor:
    who = visitor(request)
    limits.OWN_THINGS.spend(who.device)
    limits.ADDRESS_JOINS.spend(who.address)
    return who


def _context(who: Visitor) -> dict[str, Any]:
    profile = profiles.shown(who.device)
    past = record.Record() if profile.shared else record.of(who.device)
    listed = past.games[:LISTED]
    seats = Player.objects.filter(id__in=[game.player_id for game in listed if game.player_id])
    games: dict[int, Game] = {seat.id: seat.game for seat in seats.select_related("game__room")}
    numbers = [str(number + 1) for number in range(len(past.choices))]
    return {
        "profile": profile,
        "past": past,
        "listed": listed,
        "still_there": games,
        "groups": [] if profile.shared else groups.of(who.device),
        "chart": line_chart([Line(profile.name, 0, past.choices, None)], numbers),
        "here": url("me"),
    }


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    who = visitor(request)
    limits.MOVES.spend(who.device)
    learning.note_costs(who.device)
    return page(request, "me/page.html", **_context(who))


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return page(request, "me/privacy.html", days=settings.KEEP_ROOMS_DAYS)


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    forgetting.forget(spender(request).device)
    return redirect("home")


@require_POST
def share(request: HttpRequest) -> HttpResponse:
    profiles.mark_shared(spender(request).device)
    return redirect("home")


@require_POST
def stop_sharing(request: HttpRequest) -> HttpResponse:
    who = spender(request)
    try:
        forgetting.stop_sharing(who.device, forms.Named(request.POST).read().get("name", ""))
    except Refused as refusal:
        return refusal_response(request, refusal, "me/page.html", **_context(who))
    return redirect("home")


@require_POST
def offer(request: HttpRequest) -> HttpResponse:
    who = spender(request)
    link = f"{who.origin}{url('me-take')}?key={moving.new_key(who.device)}"
    return page(request, "me/offer.html", link=link, here=url("me"))


@require_http_methods(["GET", "HEAD", "POST"])
def take(request: HttpRequest) -> HttpResponse:
    """Looking at the link does not use it up: a chat app's preview looks too."""
    key = request.GET.get("key", "")
    if request.method == "POST":
        moving.take(key, spender(request).device)
    elif (profile := moving.profile_for(key)).device != visitor(request).device:
        return page(request, "me/take.html", name=profile.name)
    return redirect("home")


@require_POST
def play_again(request: HttpRequest) -> HttpResponse:
    who = spender(request)
    limits.ADDRESS_ROOMS.spend(who.address)
    return redirect("room", again.room_for(forms.Again(request.POST).read()["match"], who))
