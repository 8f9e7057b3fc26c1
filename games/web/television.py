"""A room on a big screen, with no controls."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from games.common import Visitor, visitor, wrong_value
from games.live import Frame
from games.rooms.actions import Fields
from games.screens import templating, updates
from games.state import Snapshot
from games.web.rooms import visit
from games.web.sockets import RoomSocket


def _update(snapshot: Snapshot, who: Visitor) -> Frame:
    html = templating.render(who.language, "room/tv_live.html", **updates.context(snapshot, who))
    return updates.whole(snapshot.version, html)


@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    who = visitor(request)
    return templating.page(request, "room/tv.html", **updates.context(visit(code, who), who))


@require_safe
def poll(request: HttpRequest, code: str) -> HttpResponse:
    who = visitor(request)
    snapshot = visit(code, who)
    is_shown = request.GET.get("version") == str(snapshot.version)
    return JsonResponse(updates.beat(snapshot.version) if is_shown else _update(snapshot, who))


class Socket(RoomSocket):
    shows_presence = False

    def update(self, state: Snapshot, shown: Snapshot | None) -> Frame:
        return _update(state, self.visitor)

    def perform(self, fields: Fields) -> None:
        raise wrong_value("action")
