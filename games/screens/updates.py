"""The updates that a room's sockets and polls carry, and the context of its templates."""

import time
from typing import Any

from django.conf import settings
from markupsafe import Markup

from games.coach import bots, tables
from games.common import Visitor
from games.screens import parts, templating
from games.screens.state import proof
from games.state import Snapshot


def as_html(snapshot: Snapshot, visitor: Visitor, shown: Snapshot | None) -> dict[str, Any]:
    """Only the changed parts if the browser shows the same arrangement; else the whole room."""
    room, language = snapshot.room, visitor.language
    you = room.held_by(visitor.device)
    frame = {"you": you, "host": room.is_host(visitor.device)}
    if shown is None or shown.room.arranged != room.arranged:
        html = templating.render(language, "room/live.html", **context(snapshot, visitor))
        return whole(snapshot.version, html) | frame
    html = parts.changed_html(shown, snapshot, language)
    if shown.active != snapshot.active:
        html += str(parts.render(language, "status", parts.status(snapshot, you, language)))
    changed = {"version": snapshot.version, "since": shown.version, "html": html}
    return {"type": "update", **changed, **frame}


def whole(version: int, html: str) -> dict[str, Any]:
    """With the server's time for countdowns, and its build, so that a page sees an upgrade."""
    now = round(time.time() * 1000)
    return {"type": "update", "version": version, "html": html, "now": now, "build": settings.BUILD}


def context(snapshot: Snapshot, visitor: Visitor) -> dict[str, Any]:
    room, language = snapshot.room, visitor.language
    you = room.held_by(visitor.device)
    all_parts = parts.of_all_players(snapshot) if room.phase != "lobby" else {}
    if room.phase == "playing":
        all_parts["status"] = parts.status(snapshot, you, language)

    def part(element_id: str) -> Markup:
        return parts.render(language, element_id, all_parts[element_id])

    return {
        "snapshot": snapshot,
        "room": room,
        "game": snapshot.game,
        "names": room.names(language),
        "part": part,
        "parts": all_parts,
        "device": visitor.device,
        "you": you,
        "is_host": room.is_host(visitor.device),
        "in_line": any(seat.device == visitor.device for seat in room.waiting),
        "has_space": room.has_space,
        "shown": parts.followed(snapshot, you),
        "origin": visitor.origin,
        "link": visitor.origin + room.page.path,
        **proof(snapshot),
        "bot_is_learning": any(s.bot and bots.needs_table(s.bot) for s in room.seated)
        and not tables.is_ready(snapshot.game.rules.id),
        "away": (),
        "typed_name": "",
    }
