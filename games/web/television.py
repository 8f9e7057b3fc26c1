"""A room on a big screen, with no controls."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.common import visitor, wrong_value
from games.live import Frame
from games.rooms.actions import Fields
from games.screens import templating, updates
from games.state import Snapshot
from games.web.readers import RoomReader
from games.web.rooms import visit


@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    who = visitor(request)
    return templating.page(request, "room/tv.html", **updates.context(visit(code, who), who))


class Television(RoomReader):
    shows_presence = False

    def frame(self, state: Snapshot, shown: Snapshot | None) -> Frame:
        context = updates.context(state, self.visitor)
        html = templating.render(self.visitor.language, "room/tv_live.html", **context)
        return updates.whole(state.version, html)

    def perform(self, fields: Fields) -> None:
        raise wrong_value("action")
