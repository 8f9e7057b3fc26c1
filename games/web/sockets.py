"""The sockets. They parse, call `actions` and send what `screens` gives them."""

import io
import json
import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar
from urllib.parse import urlsplit

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django import db
from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest
from django.http import QueryDict

from games.common import Page, Refused, Visitor, is_code, limits, no_such_room, visitor, wrong_value
from games.common.language import error_json
from games.common.refusals import unavailable
from games.live import heartbeats, presence, witnesses
from games.live.audiences import Audience, Frame, State, hub
from games.rooms import actions
from games.rooms.opening import find_room
from games.screens import updates
from games.screens.state import state as as_json
from games.state import Snapshot, database
from games.state.store import current
from games.web import parsing

log = logging.getLogger(__name__)

S = TypeVar("S", bound=State)

# A socket that goes on flooding after so many refusals is closed.
PATIENCE = 300
GONE, FLOODING = 4404, 4429

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class LiveSocket(AsyncWebsocketConsumer, ABC, Generic[S]):
    """One browser on one live page. Subclasses say what the page is."""

    route: str
    load: Callable[[str], S]
    rest_seconds = 0.0
    """The least time between two updates."""

    code: str
    device: str
    visitor: Visitor
    query: QueryDict
    beat_at = math.inf
    version = 0
    """Of the last update sent."""
    audience: Audience | None = None
    shown: S | None = None
    floods = 0
    is_program = False
    """It has not asked for beats, with which one that reads only now and then would choke."""
    shows_presence = True

    @abstractmethod
    def admit(self) -> S:
        """The page's state, if this visitor may have it."""

    @abstractmethod
    def update(self, state: S, shown: S | None) -> Frame | None:
        """What takes this browser from `shown` to `state`; None if it would see no change."""

    def perform(self, fields: actions.Fields) -> None:
        raise wrong_value("action")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """As inherited, less a task and a trip to a thread for each message. There is no channel
        to listen on: `live` fans out within the process."""
        self.scope, self.base_send = scope, send
        try:
            while True:
                message = await receive()
                await getattr(self, message["type"].replace(".", "_"))(message)
        except StopConsumer:
            pass
        finally:  # `disconnect` is not called after an error
            self.shown = None
            if self.audience:
                hub.leave(self, self.audience)

    async def connect(self) -> None:
        try:
            self._read_handshake()
            # Join before loading, so that no change can fall between the two.
            page = Page(self.route, self.code)
            self.audience = hub.join(self, page, partial(self.load, self.code), self.rest_seconds)
            state, away = await database.run(self._enter, page)
        except (Refused, SuspiciousOperation, ValueError, db.Error):
            await self.close()
            raise StopConsumer from None
        await self.accept()
        self._witness()
        await self._send_update(state, None)
        if self.shows_presence:
            await self.tell({"type": "presence", "away": away})
        # The others hear of this arrival at the next sweep.
        self.audience.away = None
        if self.audience.state:
            await self.show(self.audience.state)

    def _read_handshake(self) -> None:
        request = ASGIRequest({**self.scope, "method": "GET", "scheme": "http"}, io.BytesIO())
        # Any host name is allowed, so Channels' own validator would admit every site.
        origin = request.headers.get("Origin", "").lower()
        same_site = urlsplit(origin).netloc == request.get_host().lower()
        if not origin or not (same_site or origin == settings.PUBLIC_URL):
            raise SuspiciousOperation
        self.visitor = visitor(request)
        self.device = self.visitor.device
        self.code = self.scope["url_route"]["kwargs"]["code"]
        if not is_code(self.code):
            raise no_such_room()
        self.query, self.is_program = request.GET, "beats" not in request.GET

    def _enter(self, page: Page) -> tuple[S, list[int]]:
        limits.SOCKETS.spend(self.device)
        limits.ADDRESS_SOCKETS.spend(self.visitor.address)
        state = self.admit()
        presence.note(page, self.device)
        return state, state.away(presence.here(page)) if self.shows_presence else []

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self._witness()
        try:
            whole = await database.run(self._handle, text_data or bytes_data or "")
        except db.Error as error:
            log.error("A move could not be saved: %r", error)
            await self.tell(error_json(self.visitor.language, unavailable()))
        except Refused as refusal:
            await self.tell(error_json(self.visitor.language, refusal))
            self.floods += refusal.code == "too_fast"
            if self.floods > PATIENCE:
                await self.close(FLOODING)
                raise StopConsumer from None
        else:
            if whole and self.shown:
                await self._send_update(max(whole, self.shown, key=lambda s: s.version), None)

    def _witness(self) -> None:
        good_for = witnesses.PROGRAM if self.is_program else witnesses.PAGE
        witnesses.note(Page(self.route, self.code), self.device, good_for)

    def _handle(self, message: str | bytes) -> S | None:
        """Make a move, or give the state that a `sync` asks for."""
        limits.MOVES.spend(self.device)
        fields = parsing.from_json(message)
        if fields.get("action") == "here":
            return None
        if fields.get("action") != "sync":
            self.perform(fields)
            return None
        limits.SOCKETS.spend(self.device)  # it costs as much as connecting
        return self.admit()

    async def show(self, state: Any) -> None:
        if self.shown and state.version > self.shown.version:
            await self._send_update(state, self.shown)

    async def _send_update(self, state: S, shown: S | None) -> None:
        try:
            frame = self.update(state, shown)
        except Refused:  # no longer allowed to see it
            await self.page_is_gone()
            return
        if frame:
            self.shown, self.version = state, frame["version"]
            await self.tell(frame)

    async def beat(self) -> None:
        await self.tell({"type": "beat", "version": self.version})

    async def tell(self, frame: Frame) -> None:
        if self.shown:
            if not self.is_program:
                self.beat_at = time.monotonic() + heartbeats.QUIET_SECONDS
            with suppress(OSError):  # the socket is closing
                await self.send(_to_json(frame))

    async def page_is_gone(self) -> None:
        if self.shown:
            self.shown = None
            await self.close(GONE)


class RoomSocket(LiveSocket[Snapshot]):
    route = "room"
    load = staticmethod(current)

    def admit(self) -> Snapshot:
        return find_room(self.code, self.visitor)

    async def show(self, state: Snapshot) -> None:
        """An attempt may have moved to another device since this socket was admitted."""
        await (
            self.page_is_gone() if state.room.is_hidden_from(self.device) else super().show(state)
        )

    def update(self, state: Snapshot, shown: Snapshot | None) -> Frame:
        if self.query.get("format") == "json":
            return {
                "type": "update",
                "version": state.version,
                "state": as_json(state, self.visitor),
            }
        return updates.as_html(state, self.visitor, shown)

    def perform(self, fields: actions.Fields) -> None:
        actions.perform(self.code, self.device, fields)
