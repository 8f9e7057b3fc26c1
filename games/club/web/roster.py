"""Adding a class list."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.club import roster
from games.club.models import Club
from games.club.roster import adding
from games.club.web.clubs import home_context, hosts_only
from games.common.devices import visitor
from games.common.refusals import Refused
from games.screens.templating import page
from games.web.errors import refusal_response


@require_POST
@hosts_only
def add(request: HttpRequest, club: Club) -> HttpResponse:
    context, pasted = home_context(club, visitor(request)), request.POST.get("names", "")
    try:
        upload = request.FILES.get("file")
        if not (upload is not None or pasted.strip()):
            raise Refused("malformed", "Choose a file, or paste the names.")
        pupils = roster.read_file(upload.read(roster.MAX_BYTES + 1)) if upload is not None else []
        pupils += roster.read_text(pasted) if pasted.strip() else []
        added = adding.add_roster(club, pupils)
    except Refused as refusal:
        return refusal_response(request, refusal, "club/home.html", **context | {"pasted": pasted})
    context |= {"added": added, "listed": len(pupils), "members": club.members_by_name()}
    return page(request, "club/home.html", **context)
