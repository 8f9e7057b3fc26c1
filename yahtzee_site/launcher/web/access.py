"""Who gets the page: the browser that the launcher gave a token. Its address counts for nothing,
since behind a proxy or a tunnel everybody comes from this computer."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_GET

from games.common.pages import url
from games.screens.templating import page
from yahtzee_site.launcher import tokens
from yahtzee_site.launcher.run import this_run

COOKIE = "computer"

View = Callable[..., HttpResponseBase]


def _is_owner(request: HttpRequest) -> bool:
    shown = request.COOKIES.get(COOKIE)
    return bool(shown and constant_time_compare(shown, this_run.secret))


def owner_only(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, **route: Any) -> HttpResponseBase:
        if not _is_owner(request):
            return page(request, "computer/shut.html", 403)
        return view(request, **route)

    return checked


@require_GET
def enter(request: HttpRequest) -> HttpResponse:
    response = redirect(url("computer"))
    if tokens.redeem(request.GET.get("key", "")):
        response.set_cookie(
            COOKIE,
            this_run.secret,
            path=url("computer"),
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
    return response
