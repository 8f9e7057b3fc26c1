from django.urls import path, register_converter

from games.codes import read_code
from games.consumers import RoomSocket
from games.views import coach, help, rooms


class CodeConverter:
    """A code in an address is read however it was typed."""

    regex = "[^/]{1,40}"

    def to_python(self, value: str) -> str:
        return read_code(value)

    def to_url(self, value: str) -> str:
        return value


register_converter(CodeConverter, "code")

urlpatterns = [
    path("rules/", help.rules),
    path("language/<language>/", help.switch_language),
    path("r/<code:code>/", rooms.room),
    path("R/<code:code>/", rooms.room),
    path("r/<code:code>/join/", rooms.join),
    path("r/<code:code>/moves/", rooms.moves),
    path("r/<code:code>/state.json", rooms.state_json),
    path("r/<code:code>/update.json", rooms.poll),
    path("r/<code:code>/seats/<int:player>/link/", rooms.offer_seat),
    path("r/<code:code>/take/", rooms.take_seat),
    path("r/<code:code>/games/<int:number>/record.json", rooms.record),
    path("r/<code:code>/games/<int:number>/replay/", coach.replay),
    path(
        "r/<code:code>/games/<int:number>/review/",
        coach.game_review,
        {"template": "coach/review.html"},
    ),
    path(
        "r/<code:code>/games/<int:number>/summary/",
        coach.game_review,
        {"template": "coach/summary.html"},
    ),
    path("r/<code:code>/hint/", coach.hint),
    path("coach/<rules>/", coach.solving),
]

sockets = {"ws/r/<code:code>/": RoomSocket}
