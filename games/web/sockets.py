"""The sockets. They parse, and pass moves and updates between a browser and its `Reader`."""

import io
import json
import logging
from contextlib import suppress
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django import db
from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest

from games.common import Refused, limits
from games.common.language import error_json
from games.common.refusals import unavailable
from games.live import heartbeats, presence
from games.live.audiences import Audience, Frame, State, hub
from games.screens import updates
from games.state import database
from games.web import parsing
from games.web.readers import Reader

log = logging.getLogger(__name__)

# A socket that goes on flooding after so many refusals is closed.
PATIENCE = 300
GONE, FLOODING = 4404, 4429

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@lru_cache(maxsize=16)
def _changes_as_json(*fields: tuple[str, object]) -> str:
    """Most moves change the same on every page of a room."""
    return to_json(dict(fields))


class LiveSocket(AsyncWebsocketConsumer):
    reader: Reader[Any]
    device: str
    shows_presence: bool
    version = 0
    """Of the last update sent."""
    audience: Audience | None = None
    shown: State | None = None
    floods = 0
    is_program = False
    """It has not asked for beats, with which one that reads only now and then would choke."""
    is_hidden = False
    """From its page's `hide` until its next `sync`, it gets every update but few beats."""

    def __init__(self, kind: type[Reader[Any]]) -> None:
        super().__init__()
        self.kind = kind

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
            heartbeats.cancel(self)
            if self.audience:
                hub.leave(self, self.audience)

    async def connect(self) -> None:
        try:
            self._read_handshake()
            # Join before loading, so that no change can fall between the two.
            self.audience = self.reader.join(self)
            state, away = await database.run(self._enter)
        except (Refused, SuspiciousOperation, ValueError, db.Error):
            await self.close()
            raise StopConsumer from None
        await self.accept()
        self.reader.is_heard(as_program=self.is_program)
        if self._shows_already(state):
            self.shown, self.version = state, self.reader.version(state)
            await self.tell(updates.beat(self.version))
        else:
            await self._send_update(state, None)
        if away is not None:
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
        self.reader = self.kind(request, self.scope["url_route"]["kwargs"]["code"])
        self.device, self.shows_presence = self.reader.visitor.device, self.reader.shows_presence
        self.is_program = "beats" not in request.GET

    def _enter(self) -> tuple[State, list[int] | None]:
        limits.SOCKETS.spend(self.device)
        limits.ADDRESS_SOCKETS.spend(self.reader.visitor.address)
        state = self.reader.admit()
        presence.note(self.reader.page, self.device)
        tells = self.shows_presence and not self._shows_already(state)
        return state, self.reader.away(state) if tells else None

    def _shows_already(self, state: State) -> bool:
        """After a restart every page comes back at once, and most have missed nothing."""
        asked = self.reader.query.get("version"), self.reader.query.get("build")
        return asked == (str(self.reader.version(state)), settings.BUILD)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.reader.is_heard(as_program=self.is_program)
        try:
            whole = await database.run(self._handle, text_data or bytes_data or "")
        except db.Error as error:
            log.error("A move could not be saved: %r", error)
            await self.tell(error_json(self.reader.visitor.language, unavailable()))
        except Refused as refusal:
            await self.tell(error_json(self.reader.visitor.language, refusal))
            self.floods += refusal.code == "too_fast"
            if self.floods > PATIENCE:
                await self.close(FLOODING)
                raise StopConsumer from None
        else:
            if whole and self.shown:
                await self._send_update(max(whole, self.shown, key=lambda s: s.version), None)

    def _handle(self, message: str | bytes) -> State | None:
        """Make a move, or give the state that a `sync` asks for."""
        limits.MOVES.spend(self.device)
        fields = parsing.from_json(message)
        if fields.get("action") in ("hide", "sync"):
            self.is_hidden = fields["action"] == "hide"
        if fields.get("action") in ("hide", "here"):
            return None
        if fields.get("action") != "sync":
            self.reader.perform(fields)
            return None
        limits.SOCKETS.spend(self.device)  # it costs as much as connecting
        return self.reader.admit()  # type: ignore[no-any-return]

    async def show(self, state: Any) -> None:
        if self.shown and state.version > self.shown.version:
            await self._send_update(state, self.shown)

    async def _send_update(self, state: State, shown: State | None) -> None:
        try:
            frame = self.reader.update(state, shown)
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
                quiet = heartbeats.HIDDEN_SECONDS if self.is_hidden else heartbeats.QUIET_SECONDS
                heartbeats.put_off(self, quiet)
            text = _changes_as_json(*frame.items()) if "since" in frame else to_json(frame)
            with suppress(OSError):  # the socket is closing
                await self.send(text)

    async def page_is_gone(self) -> None:
        if self.shown:
            self.shown = None
            await self.close(GONE)
