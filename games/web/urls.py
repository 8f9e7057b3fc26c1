from django.urls import path, register_converter

from games.common.codes import read_code
from games.web import coach, help, rooms
from games.web.sockets import RoomSocket


class CodeConverter:
    """A code in an address is read however it was typed."""

    regex = "[^/]{1,40}"

    def to_python(self, value: str) -> str:
        return read_code(value)

    def to_url(self, value: str) -> str:
        return value


register_converter(CodeConverter, "code")

urlpatterns = [
    path("rules/", help.rules, name="rules"),
    path("language/<language>/", help.switch_language, name="language"),
    path("r/<code:code>/", rooms.room, name="room"),
    path("R/<code:code>/", rooms.room),
    path("r/<code:code>/join/", rooms.join, name="room-join"),
    path("r/<code:code>/moves/", rooms.moves, name="room-moves"),
    path("r/<code:code>/state.json", rooms.state_json),
    path("r/<code:code>/update.json", rooms.poll, name="room-poll"),
    path("r/<code:code>/seats/<int:player>/link/", rooms.offer_seat, name="room-offer"),
    path("r/<code:code>/take/", rooms.take_seat, name="room-take"),
    path("r/<code:code>/games/<int:number>/record.json", rooms.record, name="game-record"),
    path("r/<code:code>/games/<int:number>/replay/", coach.replay, name="game-replay"),
    path(
        "r/<code:code>/games/<int:number>/review/",
        coach.game_review,
        {"template": "coach/review.html"},
        name="game-review",
    ),
    path(
        "r/<code:code>/games/<int:number>/summary/",
        coach.game_review,
        {"template": "coach/summary.html"},
        name="game-summary",
    ),
    path("r/<code:code>/hint/", coach.hint, name="room-hint"),
    path("coach/<rules>/", coach.solving, name="solving"),
]

socket_routes = {"ws/r/<code:code>/": RoomSocket}
