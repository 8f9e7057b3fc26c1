"""The rules, and the language switch."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import Resolver404, resolve
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from games.common import is_code, url
from games.engine.rules import RULE_SETS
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
    chosen = RULE_SETS.get(request.GET.get("rules", ""), RULE_SETS["classic"])
    examples = {box: dice for box, dice in EXAMPLES.items() if box in chosen.boxes}
    if chosen.id != "yatzy":
        examples["small_straight"] = (2, 3, 4, 5, 5)
    back = _local(request.GET.get("back", "/"))
    return page(
        request, "rules.html", rules=chosen, examples=examples, back=back, follows=_follows(back)
    )


@require_safe
def switch_language(request: HttpRequest, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    response = HttpResponseRedirect(_local(request.GET.get("next", "/")[:500]))
    set_cookie(response, settings.LANGUAGE_COOKIE_NAME, language)
    return response
