"""Saving a backup through the browser, and putting one back."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_POST

from games.common.pages import url
from games.common.refusals import Refused
from games.screens.templating import page
from yahtzee_site.data import backups, sqlite_files
from yahtzee_site.launcher import copies, folder, restoring
from yahtzee_site.launcher.run import Ending, this_run
from yahtzee_site.launcher.web.access import owner_only
from yahtzee_site.startup import CannotRun

log = logging.getLogger(__name__)


class PieceForm(forms.Form):
    """A backup comes in pieces, so that the limit on a request's size holds for every route."""

    offset = forms.IntegerField(min_value=0)
    piece = forms.FileField(allow_empty_file=True)


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except (CannotRun, OSError) as problem:
        log.error("A backup could not be written: %s", problem)
        raise Refused(
            "unavailable", "The file could not be written. See that this computer’s disk has space."
        ) from None


@require_POST
@owner_only
def save(request: HttpRequest) -> HttpResponse:
    with _writing(), sqlite_files.scratch_file(folder.folder()) as file:
        backups.back_up(file)
        response = HttpResponse(file.read_bytes(), content_type="application/vnd.sqlite3")
    name = f"yahtzee-{timezone.now().astimezone():%Y-%m-%d}.db"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


@require_POST
@owner_only
def upload(request: HttpRequest) -> HttpResponse:
    form, file = PieceForm(request.POST, request.FILES), folder.folder() / folder.UPLOAD
    received = file.stat().st_size if file.exists() else 0
    if not form.is_valid() or form.cleaned_data["offset"] not in (0, received):
        raise Refused("malformed", "The file did not arrive whole. Choose it again.")
    with _writing(), file.open("ab" if form.cleaned_data["offset"] else "wb") as written:
        written.writelines(form.cleaned_data["piece"].chunks())
    return JsonResponse({"next": url("computer-restore", folder.UPLOAD)})


@require_http_methods(["GET", "POST"])
@owner_only
def restore(request: HttpRequest, name: str) -> HttpResponse:
    """GET says what the backup holds, and asks."""
    copy = next((copy for copy in copies.kept() if copy.path.name == name), None)
    if not (copy or name == folder.UPLOAD):
        raise Refused("illegal", "That backup is no longer kept. Choose another.")
    file = copy.path if copy else folder.folder() / folder.UPLOAD
    contents = copies.contents(file)
    if contents is None:
        raise Refused("malformed", "That file is not a whole Yahtzee backup. Nothing was changed.")
    if request.method == "GET":
        return page(request, "computer/restore.html", copy=copy, contents=contents)
    if this_run.ending != Ending.RESTORE:  # a double click restores once
        with _writing():
            restoring.prepare(file)
        this_run.end(Ending.RESTORE)
    return redirect(url("computer"))
