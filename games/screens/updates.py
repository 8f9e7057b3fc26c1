"""The updates that a room's sockets and polls carry, and the context of its templates."""

from typing import Any

from django.conf import settings
from markupsafe import Markup

from games.coach import bots, tables
from games.common import Visitor
from games.screens import parts, templating
from games.screens.pad import Pad
from games.screens.state import proof
from games.state import Snapshot

THROWN_AWAY = 15
"""A beginner who would leave so many points in another box is asked if they are sure."""


def as_html(snapshot: Snapshot, visitor: Visitor, shown: Snapshot | None) -> dict[str, Any]:
    """Only the changed parts if the browser shows the same arrangement; else the whole room."""
    room, language = snapshot.room, visitor.language
    you = room.held_by(visitor.device)
    if shown is None or shown.room.layout != room.layout or _outgrows_welcome(shown, snapshot, you):
        html = templating.render(language, "room/live.html", **context(snapshot, visitor))
        return whole(snapshot.version, html) | {"you": you, "host": room.is_host(visitor.device)}
    if room.policy.has_pad:
        html = templating.render(language, "room/pad_changes.html", **context(snapshot, visitor))
    else:
        html = parts.changed_html(shown, snapshot, language)
        if shown.active != snapshot.active:
            html += str(parts.render(language, "status", parts.status(snapshot, you, language)))
            html += _changed_recap(shown, snapshot, you, language)
    return {"type": "update", "version": snapshot.version, "since": shown.version, "html": html}


def _has_recap(snapshot: Snapshot) -> bool:
    """On the same dice in one sitting nothing happens without you, and no tray is ever empty."""
    return snapshot.room.policy.lasts_days or not snapshot.game.pace.in_lockstep


def _changed_recap(before: Snapshot, after: Snapshot, you: list[int], language: str) -> str:
    turns = sum(p.turns for p in after.game.players) - sum(p.turns for p in before.game.players)
    if not (turns and _has_recap(after)):
        return ""
    saw_it = turns == 1 and after.active.isdisjoint(you)  # and will be told when their turn comes
    recap = parts.NO_NEWS if saw_it else parts.since(after, you, language)
    return str(parts.render(language, "since", recap))


def _is_new(snapshot: Snapshot, you: list[int]) -> bool:
    """Until they have had a turn, people are told the house rules, and alone the room's code."""
    own = [player for player in snapshot.game.players if player.id in you]
    return not own or not all(player.turns for player in own)


def _is_alone(snapshot: Snapshot, you: list[int]) -> bool:
    """Nobody else could tell them the code, should they need it on another phone."""
    return len(snapshot.room.devices) == 1 and bool(you) and snapshot.room.policy.seats_itself


def _outgrows_welcome(before: Snapshot, after: Snapshot, you: list[int]) -> bool:
    has_welcome = after.game.rules.changes or _is_alone(after, you)
    return bool(has_welcome) and _is_new(before, you) != _is_new(after, you)


def may_ask_if_sure(snapshot: Snapshot) -> bool:
    """It is advice, so with hints off it is only for somebody who plays against no other person."""
    room = snapshot.room
    is_only_person = room.policy.seats_itself and sum(not seat.bot for seat in room.seated) == 1
    return (room.hints or is_only_person) and not (room.challenge or room.policy.has_pad)


def whole(version: int, html: str) -> dict[str, Any]:
    """With the server's time for countdowns, and its build, so that a page sees an upgrade."""
    return {**beat(version), "type": "update", "html": html, "build": settings.BUILD}


def beat(version: int) -> dict[str, Any]:
    """A poll's answer when nothing is new."""
    return {"type": "beat", "version": version, "now": templating.now_ms()}


def whereabouts(playing: Snapshot | None, device: str) -> dict[str, Any]:
    """The running game that a device has a seat in, for a page that follows it from outside."""
    if playing is None:
        return {"game": None}
    yours = bool(playing.active.intersection(playing.room.held_by(device)))
    yours &= not playing.room.policy.has_pad
    return {"game": playing.room.game_id, "page": playing.room.page.path, "yours": yours}


def context(snapshot: Snapshot, visitor: Visitor) -> dict[str, Any]:
    room, language = snapshot.room, visitor.language
    you = room.held_by(visitor.device)
    all_parts = parts.of_all_players(snapshot) if room.phase != "lobby" else {}
    if room.phase == "playing":
        all_parts["status"] = parts.status(snapshot, you, language)
        if _has_recap(snapshot):
            all_parts["since"] = parts.since(snapshot, you, language)

    can_join = room.policy.seats_itself and room.has_space
    can_join &= not room.locked or room.is_host(visitor.device)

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
        "can_join": can_join,
        "can_sit": can_join or (room.policy.seats_itself and bool(room.devices - {visitor.device})),
        "shown": parts.followed(snapshot, you),
        "watched": parts.watched(snapshot, you),
        "origin": visitor.origin,
        "link": visitor.origin + room.page.path,
        **proof(snapshot),
        "bot_is_learning": any(s.bot and bots.needs_table(s.bot) for s in room.seated)
        and not tables.is_ready(snapshot.game.rules.id),
        "away": (),
        "typed_name": "",
        "is_new": _is_new(snapshot, you),
        "is_alone": _is_alone(snapshot, you),
        "sure_from": THROWN_AWAY if may_ask_if_sure(snapshot) else 0,
        "follows": "",
        "own_elsewhere": None,
        "pad": Pad(snapshot, you) if room.policy.has_pad and room.phase != "lobby" else None,
        "tapped": (0, ""),
    }
