"""Asking for a second place for the backups."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme, urlencode

from games.common import Refused, url, visitor
from games.screens.templating import page
from games.web.errors import refusal_response
from yahtzee_site.data import copies
from yahtzee_site.launcher import second_place
from yahtzee_site.launcher.keeping import keeper
from yahtzee_site.launcher.run import this_run
from yahtzee_site.launcher.web.access import owner_only
from yahtzee_site.launcher.web.backups import name_of

TEMPLATE = "computer/second_place.html"


class AskAfterFirstClub(MiddlewareMixin):
    """On the way to the new club's page, and only in the browser that has this computer's."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if (
            (request.method, request.path, response.status_code) == ("POST", url("clubs"), 302)
            and "text/html" in request.headers.get("Accept", "")
            and visitor(request).device in this_run.owners
            and not second_place.is_answered()
        ):
            then = urlencode({"next": response["Location"]})
            response["Location"] = f"{url('computer-second-place')}?{then}"
        return response


@owner_only
def ask(request: HttpRequest) -> HttpResponse:
    keeper.is_watched = True
    then = request.GET.get("next", "")
    then = then if url_has_allowed_host_and_scheme(then, None) else url("computer")
    # Explorer's "Copy as path" puts it in quotes.
    typed = request.POST.get("folder", "").strip().strip('"')
    context: dict[str, Any] = {"sight": keeper.sight, "then": then}
    if request.method != "POST":
        return page(request, TEMPLATE, typed="", **context)
    if "decline" in request.POST:
        second_place.remember(None)
        keeper.look()
        return redirect(then)
    try:
        return redirect(_use(_folder(typed)) or then)
    except Refused as refusal:
        here = request.get_full_path()
        return refusal_response(request, refusal, TEMPLATE, typed=typed, here=here, **context)


def _folder(typed: str) -> Path:
    with suppress(OSError, ValueError, RuntimeError):
        # On Windows, "E:" alone would mean the current folder of that drive.
        path = Path(f"{typed}/" if typed.endswith(":") else typed).expanduser()
        if path.is_absolute() and path.is_dir():
            if path.resolve().is_relative_to(settings.DATA_DIR.resolve()):
                raise Refused("illegal", "The backups are there already. Choose another drive.")
            return path
    raise Refused("illegal", "There is no such folder. Copy its whole address.")


def _use(parent: Path) -> str | None:
    """A computer with no club is offered the backup that is there. Gives the page that asks."""
    keeper.typed.add(parent)
    keeper.look()
    for copy, _ in keeper.sight.offers:
        if copy.path.is_relative_to(parent):
            return url("computer-restore", name_of(copy))
    try:
        second_place.choose(parent)
    except OSError:
        raise Refused("illegal", "Nothing can be written there. Choose another place.") from None
    keeper.back_up(copies.LATEST)
    return None
