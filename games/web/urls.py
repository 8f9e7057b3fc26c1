from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import StringConverter

from games.common.codes import read_code
from games.web import coach, help, rooms, television
from games.web.sockets import RoomSocket


class CodeConverter(StringConverter):
    """A code in an address is read however it was typed."""

    regex = "[^/]{1,40}"

    def to_python(self, value: str) -> str:
        return read_code(value)


register_converter(CodeConverter, "code")

of_a_game = [
    path("record.json", rooms.record, name="game-record"),
    path("replay/", coach.replay, name="game-replay"),
    path("review/", coach.game_review, {"template": "coach/review.html"}, name="game-review"),
    path("summary/", coach.game_review, {"template": "coach/summary.html"}, name="game-summary"),
]
of_a_room: list[URLPattern | URLResolver] = [
    path("", rooms.room, name="room"),
    path("join/", rooms.join, name="room-join"),
    path("moves/", rooms.moves, name="room-moves"),
    path("state.json", rooms.state_json),
    path("update.json", rooms.poll, name="room-poll"),
    path("tv/", television.screen, name="room-tv"),
    path("tv/update.json", television.poll, name="room-tv-poll"),
    path("follow.json", rooms.follow, name="room-follow"),
    path("seats/<int:player>/link/", rooms.offer_seat, name="room-offer"),
    path("take/", rooms.take_seat, name="room-take"),
    path("hint/", coach.hint, name="room-hint"),
    path("games/<int:number>/", include(of_a_game)),
]
urlpatterns = [
    path("rules/", help.rules, name="rules"),
    path("position/", help.position, name="position"),
    path("print/cards/", help.on_paper, {"template": "paper/cards.html"}, name="print-cards"),
    path("print/rules/", help.on_paper, {"template": "paper/rules.html"}, name="print-rules"),
    path("language/<language>/", help.switch_language, name="language"),
    path("coach/<rules>/", coach.solving, name="solving"),
    path("r/<code:code>/", include(of_a_room)),
    path("R/<code:code>/", rooms.room),
]

socket_routes = {"ws/r/<code:code>/": RoomSocket, "ws/r/<code:code>/tv/": television.Socket}
