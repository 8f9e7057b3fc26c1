"""The host's page of the week's homework."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from games.club import clubs, homework
from games.club.models import Club
from games.club.web.clubs import hosts_only
from games.common import limits, visitor
from games.screens.templating import page
from games.web import forms

WEEKS_SHOWN = 5


@require_http_methods(["GET", "HEAD", "POST"])
@hosts_only
def homework_page(request: HttpRequest, club: Club) -> HttpResponse:
    who = visitor(request)
    if request.method == "POST":
        limits.OWN_THINGS.spend(who.device)
        homework.set_for(club, **forms.Rules(request.POST).read())
        return redirect("club-homework", club.code)
    members = club.members_by_name()
    weeks = [homework.marks(one, members) for one in homework.challenges_of(club)[:WEEKS_SHOWN]]
    origin = clubs.origin(club, who)
    return page(request, "club/homework.html", club=club, weeks=weeks, origin=origin)
