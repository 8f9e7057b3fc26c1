"""Adding a class list: by way of a preview on the pages, and at once for a program."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import wraps

from django.core.paginator import Paginator
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.club.models import Club
from games.club.roster import adding, draft, options
from games.club.roster.proposal import Candidate, propose, sure_newcomers
from games.club.roster.reading import Choices, Reading, beyond_doubt, no_names, read
from games.club.roster.text import ENCODINGS
from games.club.web import roster_forms as forms
from games.club.web.clubs import View, home_context, hosts_only
from games.common import Refused, url, visitor
from games.common.refusals import STATUS
from games.screens.templating import page
from games.web.errors import refusal_response

# Each name is two fields, and Django takes a thousand.
NAMES_A_PAGE = 300


def refusing_at_home(view: View) -> View:
    """A list that cannot be read leaves the host at the form, with what they pasted."""

    @wraps(view)
    def guarded(request: HttpRequest, club: Club) -> HttpResponse:
        try:
            return view(request, club)
        except Refused as refusal:
            pasted = request.POST.get("names", "")
            context = home_context(club, visitor(request)) | {"pasted": pasted}
            return refusal_response(request, refusal, "club/home.html", **context)

    return guarded


@require_POST
@hosts_only
@refusing_at_home
def add_at_once(request: HttpRequest, club: Club) -> HttpResponse:
    choices = Choices(**forms.EncodingForm(request.POST).read())
    lists = forms.ListForm(request.POST, request.FILES).lists()
    lines = [beyond_doubt(read(data, choices)) for data in lists]
    candidates = propose(lines, adding.known(club.members.all()), club.code)
    added = adding.add(club, sure_newcomers(candidates))
    return _added_page(request, club, added, [each for each in candidates if each.is_member])


@dataclass(frozen=True)
class Preview:
    lists: list[bytes]
    reading: Reading
    """Of the first list, which the choices are for."""
    newest: int
    items: list[draft.Item]


@never_cache
@hosts_only
@refusing_at_home
def preview(request: HttpRequest, club: Club) -> HttpResponse:
    if request.method != "POST":
        return redirect("club", club.code)
    shown, fields = _preview_of(request, club), forms.DraftForm(request.POST).read()
    items = shown.items
    if "tick_all" in fields:
        items = draft.all_new_ticked(items, fields["tick_all"])
    return _preview_page(request, club, shown, items, fields.get("page", 1))


@never_cache
@hosts_only
@refusing_at_home
def confirm(request: HttpRequest, club: Club) -> HttpResponse:
    if request.method != "POST":
        return redirect("club", club.code)
    shown = _preview_of(request, club)
    before = adding.known(club.members.filter(id__lte=shown.newest))
    since = adding.known(club.members.filter(id__gt=shown.newest))
    items, newcomers = draft.checked(shown.items, before, since, club.code)
    if wrong := [at for at, item in enumerate(items) if item.error]:
        refusal = Refused("malformed", "Nobody was added yet. Correct the names that are marked.")
        return _preview_page(request, club, shown, items, wrong[0] // NAMES_A_PAGE + 1, refusal)
    try:
        adding.add(club, newcomers)
    except Refused as refusal:
        return _preview_page(request, club, shown, items, 1, refusal)
    members = [item.candidate for item in items if item.candidate.match and not item.edit.ticked]
    return _added_page(request, club, [new.name for new in newcomers], members)


def _preview_of(request: HttpRequest, club: Club) -> Preview:
    lists, form = forms.ListForm(request.POST, request.FILES).lists(), forms.DraftForm(request.POST)
    likeliest_encoding = [*options.encodings_of(lists[0]), *ENCODINGS][0]
    reading = read(lists[0], forms.ChoicesForm(request.GET).choices(likeliest_encoding))
    newest = form.read().get("newest")
    if newest is None:
        newest = club.members.aggregate(newest=Max("id", default=0))["newest"]
    lines = [reading.lines, *(read(data).lines for data in lists[1:])]
    candidates = propose(lines, adding.known(club.members.filter(id__lte=newest)), club.code)
    if not candidates and len(reading.sheets) < 2 and not reading.choices.columns:
        raise no_names()
    return Preview(lists, reading, newest, draft.items_of(candidates, form.all_edits(request.POST)))


def _preview_page(
    request: HttpRequest,
    club: Club,
    shown: Preview,
    items: list[draft.Item],
    page_number: int,
    refusal: Refused | None = None,
) -> HttpResponse:
    first_names, surnames = options.column_options(shown.reading)
    return page(
        request,
        "club/roster_preview.html",
        STATUS[refusal.code] if refusal else 200,
        club=club,
        here=url("club", club.code),
        refusal=refusal,
        reading=shown.reading,
        carried=forms.carried(shown.lists),
        newest=shown.newest,
        edits=forms.as_edits(items),
        as_query=forms.as_query,
        items=items,
        proposed={item.candidate.name for item in items},
        page=Paginator(items, NAMES_A_PAGE).get_page(page_number),
        encodings=options.encoding_options(shown.lists[0], shown.reading),
        sheets=options.sheet_options(shown.reading),
        first_names=first_names,
        surnames=surnames,
    )


def _added_page(
    request: HttpRequest, club: Club, added: Sequence[str], members: Sequence[Candidate]
) -> HttpResponse:
    # Someone who is in both the file and the paste was not in the club before.
    already = [each.match.member for each in members if each.match]
    already = sorted(set(already) - set(added), key=already.index)
    context = home_context(club, visitor(request)) | {"added": added, "already": already}
    return page(request, "club/home.html", 200, **context)


urlpatterns = [
    path("", add_at_once, name="club-roster"),
    path("preview/", preview, name="club-roster-preview"),
    path("confirm/", confirm, name="club-roster-confirm"),
]
