"""A member's page, where the host renames, merges or deletes them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.club import members
from games.club.models import Club, Member
from games.club.results import season
from games.club.web import forms
from games.club.web.clubs import hosts_only
from games.common import Refused, url
from games.screens.charts import Line, line_chart
from games.screens.templating import page
from games.web.errors import refusal_response


@hosts_only
def member_page(request: HttpRequest, club: Club, member_id: int) -> HttpResponse:
    member = get_object_or_404(club.members, id=member_id)
    if request.method != "POST":
        return page(request, "club/member.html", **_context(club, member))
    try:
        _change(request, club, member)
    except Refused as refusal:
        context = _context(club, member) | {"typed_name": request.POST.get("name", "")[:200]}
        return refusal_response(request, refusal, "club/member.html", here=request.path, **context)
    return redirect(f"{url('club', club.code)}#members")


def _change(request: HttpRequest, club: Club, member: Member) -> None:
    match forms.action(request, "rename", "merge", "delete"):
        case "rename":
            members.rename(member, **forms.read(request, "name"))
        case "merge":
            others = club.members.exclude(id=member.id)
            members.merge(member, forms.read(request, "into", into=others)["into"])
        case "delete":
            members.delete(member)


def _context(club: Club, member: Member) -> dict[str, Any]:
    table = season.season(club)
    own = next((row for _, row in table.rows if row.member == member), None)
    days = [f"{on.day.day}.{on.day.month}{on.suffix}" for on in table.days]
    return {
        "club": club,
        "member": member,
        "others": [other for other in club.members_by_name() if other != member],
        "own": own,
        "chart": line_chart([Line(member.name, 2, own.costs, None)], days) if own else None,
        "typed_name": "",
    }
