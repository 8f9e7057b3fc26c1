"""What a live page is, whether its browser has a socket or polls."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from django.http import HttpRequest

from games.common import Page, is_code, no_such_room, visitor, wrong_value
from games.live import heard, presence
from games.live.audiences import Audience, Frame, State, Watcher, hub
from games.rooms import actions, new_rules, reactions
from games.rooms.opening import find_room
from games.screens import updates
from games.screens.state import state as as_json
from games.state import Snapshot, store

S = TypeVar("S", bound=State)


class Reader(ABC, Generic[S]):
    """One browser on one live page. Subclasses say what the page is."""

    route: str
    load: Callable[[str], S]
    rest_seconds = 0.0
    """The least time between two updates."""
    shows_presence = True

    def __init__(self, request: HttpRequest, code: str) -> None:
        if not is_code(code):
            raise no_such_room()
        self.code, self.page = code, Page(self.route, code)
        self.visitor, self.query = visitor(request), request.GET

    @abstractmethod
    def admit(self) -> S:
        """The page's state, if this visitor may have it."""

    @abstractmethod
    def update(self, state: S, shown: S | None) -> Frame | None:
        """What takes this browser from `shown` to `state`; None if it would see no change. It
        refuses a visitor who may no longer see the page."""

    def version(self, state: S) -> int:
        """As this page counts."""
        return state.version

    def perform(self, fields: actions.Fields) -> None:
        raise wrong_value("action")

    def reactions(self) -> list[Frame]:
        return []

    def away(self, state: S) -> list[int]:
        return state.away(presence.here(self.page)) if self.shows_presence else []

    def is_heard(self, *, as_program: bool = False) -> None:
        good_for = heard.PROGRAM if as_program else heard.PAGE
        heard.note(self.page, self.visitor.device, good_for)

    def join(self, watcher: Watcher) -> Audience:
        return hub.join(watcher, self.page, partial(self.load, self.code), self.rest_seconds)


Readers = dict[str, type[Reader[Any]]]
"""By the route of their page. Its socket is under `ws/`, and it polls `update.json`."""


class RoomReader(Reader[Snapshot]):
    route = "room"
    load = staticmethod(store.current)

    @cached_property
    def wants_json(self) -> bool:
        return self.query.get("format") == "json"

    def admit(self) -> Snapshot:
        return find_room(self.code, self.visitor)

    def update(self, state: Snapshot, shown: Snapshot | None) -> Frame:
        # An attempt may have moved to another device since this one was admitted.
        if state.room.is_hidden_from(self.visitor.device):
            raise no_such_room()
        return self.frame(state, shown)

    def frame(self, state: Snapshot, shown: Snapshot | None) -> Frame:
        if not self.wants_json:
            return updates.as_html(state, self.visitor, shown)
        return {"type": "update", "version": state.version, "state": as_json(state, self.visitor)}

    def perform(self, fields: actions.Fields) -> None:
        new_rules.choose(self.visitor, fields)
        actions.perform(self.code, self.visitor.device, fields)

    def reactions(self) -> list[Frame]:
        return reactions.latest(self.code)
