"""The page itself: the ways to play, the address for phones, the clubs, and Quit."""

from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from games.club.clubs import add_host
from games.club.models import Club
from games.common import addresses
from games.common.devices import visitor
from games.common.pages import url
from games.screens.templating import page
from yahtzee_site.launcher import copies
from yahtzee_site.launcher.run import Ending, this_run
from yahtzee_site.launcher.web.access import owner_only


def _origins(request: HttpRequest) -> dict[str, bool]:
    """Where phones may reach the server, the one in the links first, and whether one has."""
    found = [visitor(request).origin]
    if not settings.PUBLIC_URL:
        if addresses.only_reaches_this_machine(urlsplit(found[0]).hostname or ""):
            return {}
        found += [addresses.with_host(found[0], other) for other in addresses.lan_addresses()]
    return {origin: urlsplit(origin).netloc in this_run.reached_at for origin in found}


def _render(request: HttpRequest, restored: bool | None) -> HttpResponse:
    if this_run.ending == Ending.RESTORE:
        return page(request, "computer/restoring.html", 202, here=url("computer"))
    context: dict[str, Any] = {
        "origins": _origins(request),
        "clubs": Club.objects.order_by("-id"),
        "copies": copies.kept(),
        "days_kept": copies.DAYS_KEPT,
        "data_dir": settings.DATA_DIR,
        "version": version("yahtzee-site"),
        "awake": this_run.awake,
        "backup_failed": this_run.backup_failed,
    }
    return page(request, "computer/page.html", restored=restored, **context)


@require_safe
@owner_only
def show(request: HttpRequest) -> HttpResponse:
    restored, this_run.restored = this_run.restored, None
    return _render(request, restored)


@require_safe
@owner_only
def status(request: HttpRequest) -> HttpResponse:
    """The same page, from which the script takes the parts that change."""
    return _render(request, restored=None)


@require_POST
@owner_only
def open_club(request: HttpRequest, club_id: int) -> HttpResponse:
    club = get_object_or_404(Club, id=club_id)
    add_host(club, visitor(request).device)
    return redirect(url("club", club.code))


@require_POST
@owner_only
def run_a_night(request: HttpRequest) -> HttpResponse:
    """Straight to the only club. Otherwise to the list of them, where one can also be made."""
    clubs = list(Club.objects.all())
    for club in clubs:
        add_host(club, visitor(request).device)
    return redirect(url("club", clubs[0].code) if len(clubs) == 1 else url("clubs"))


@require_POST
@owner_only
def quit_program(request: HttpRequest) -> HttpResponse:
    this_run.end(Ending.QUIT)
    return page(request, "computer/stopped.html")
