"""The rules, a position's odds, and the language switch."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import Resolver404, resolve
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from games.coach.position import Position
from games.common import N_, is_code, limits, translate, url, visitor
from games.common.reading_rules import read_rules
from games.engine import pad
from games.engine.rules import RuleSet
from games.rooms import new_rules
from games.screens.templating import page
from games.web.middleware import set_cookie

EXAMPLES = {
    "threes": (3, 3, 3, 5, 1),
    "sixes": (6, 6, 2, 4, 1),
    "one_pair": (5, 5, 2, 2, 1),
    "two_pairs": (5, 5, 2, 2, 1),
    "three_of_a_kind": (4, 4, 4, 6, 1),
    "four_of_a_kind": (5, 5, 5, 5, 2),
    "full_house": (6, 6, 6, 2, 2),
    "small_straight": (1, 2, 3, 4, 5),
    "large_straight": (2, 3, 4, 5, 6),
    "yahtzee": (4, 4, 4, 4, 4),
    "chance": (6, 5, 5, 3, 1),
}
NO_POSITION = N_(
    "Give five dice from 1 to 6, such as 2 3 4 5 5, and leave a box of the card empty."
)


def _local(address: str) -> str:
    return address if url_has_allowed_host_and_scheme(address, None) else "/"


def _follows(back: str) -> str:
    """Read from a room or a night, the rules follow it."""
    with suppress(Resolver404):
        origin = resolve(urlsplit(back).path)
        if origin.url_name in ("room", "night") and is_code(origin.kwargs["code"]):
            return url(f"{origin.url_name}-follow", origin.kwargs["code"])
    return ""


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return page(request, "rules.html", **asked_rules(request), **way_back(request))


def asked_rules(request: HttpRequest) -> dict[str, Any]:
    return with_examples(read_rules(request.GET.get("rules") or "classic"))


def with_examples(chosen: RuleSet) -> dict[str, Any]:
    examples = {box: dice for box, dice in EXAMPLES.items() if box in chosen.boxes}
    if "small_straight" in examples and not chosen.is_nordic:
        examples["small_straight"] = (2, 3, 4, 5, 5)
    return {"rules": chosen, "examples": examples}


def way_back(request: HttpRequest) -> dict[str, Any]:
    back = _local(request.GET.get("back", "/"))
    return {"back": back, "follows": _follows(back)}


@require_safe
def on_paper(request: HttpRequest, template: str) -> HttpResponse:
    return page(request, template, **asked_rules(request), **way_back(request))


@require_safe
def position(request: HttpRequest) -> HttpResponse:
    who = visitor(request)
    limits.MOVES.spend(who.device)
    fields = {"dice": "23455"} | {name: str(request.GET[name])[:40] for name in request.GET}
    context = asked_rules(request) | way_back(request)
    fields["rules"] = context["rules"].id
    context |= {"fields": fields, "values": pad.values}
    try:
        found = Position.read(fields)
    except ValueError:
        error = {"message": translate(who.language, NO_POSITION)}
        return page(request, "coach/position.html", 400, position=None, error=error, **context)
    context["link"] = f"{who.origin}{url('position')}?{found.query}"
    progress = new_rules.look_at(who, found.rules)
    return page(request, "coach/position.html", position=found, progress=progress, **context)


@require_safe
def switch_language(request: HttpRequest, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    response = HttpResponseRedirect(_local(request.GET.get("next", "/")[:500]))
    set_cookie(response, settings.LANGUAGE_COOKIE_NAME, language)
    return response
