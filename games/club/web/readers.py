"""A night's three live pages, and the socket that the network check tries."""

from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import HttpRequest

from games.club import screens
from games.club.nights.board import Board, find_board, load
from games.live import Frame
from games.web.readers import Reader


class Pupil(Reader[Board]):
    route = "night"
    rest_seconds = 0.7
    load = staticmethod(load)
    view: screens.View = "pupil"
    shows_presence = False

    def __init__(self, request: HttpRequest, code: str) -> None:
        super().__init__(request, code)
        self.key = request.COOKIES.get(screens.screen_cookie(code), "")

    def admit(self) -> Board:
        board = find_board(self.code, self.visitor)
        screens.check_access(board, self.view, self.visitor, self.key)
        return board

    def update(self, state: Board, shown: Board | None) -> Frame | None:
        return screens.update(state, self.view, self.visitor, self.key, shown)

    def version(self, state: Board) -> int:
        return screens.version(state, self.view)


class Desk(Pupil):
    view = "host"
    shows_presence = True


class Projector(Pupil):
    view = "screen"


class CheckSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.accept()
        await self.send('{"type":"works"}', close=True)
