"""A night as HTML or JSON, for a pupil, the host's console or the projector."""

import secrets
from typing import Any, Literal

from games.club import clubs
from games.club.models import Entry
from games.club.nights.board import Board
from games.club.nights.seating import MAX_PARTY
from games.club.results.standings import Standing
from games.common import Visitor
from games.screens import templating
from games.screens.updates import whole

View = Literal["pupil", "host", "screen"]


def check_access(board: Board, view: View, visitor: Visitor, key: str = "") -> None:
    has_link = view == "screen" and secrets.compare_digest(
        key.encode(errors="replace"), board.night.screen_key.encode()
    )
    if view != "pupil" and not has_link and visitor.device not in board.lineup.hosts:
        raise clubs.not_the_host()


def version(board: Board, view: View) -> int:
    """A pupil's page shows no running scores, so those are no news to it."""
    return board.lineup.version if view == "pupil" else board.version


def visible_standings(board: Board, device: str) -> list[Standing]:
    lineup = board.lineup
    own = {e.id for e in lineup.entries_of(device) if e.status != Entry.Status.REMOVED}
    shown = own | {standing.entry for standing in lineup.top} if own else set()
    return [standing for standing in lineup.standings if standing.entry in shown]


def state(board: Board, visitor: Visitor) -> dict[str, Any]:
    device, lineup = visitor.device, board.lineup
    is_host, table = device in lineup.hosts, board.table_to_be_at(device)
    return {
        "round": board.night.round,
        "your_table": table.room.code if table else None,
        "tables": [
            {"room": table.room.code, "finished": table.room.phase == "finished"}
            for table in (board.tables if is_host else board.tables_of(device))
        ],
        "standings": [
            {"name": standing.name, "place": standing.place, "points": float(standing.points)}
            for standing in (lineup.standings if is_host else visible_standings(board, device))
        ],
    }


def update(
    board: Board, view: View, visitor: Visitor, key: str, shown: Board | None
) -> dict[str, Any] | None:
    """Only the tables that changed, while the line-up is the same."""
    check_access(board, view, visitor, key)
    if shown is None or shown.lineup.version != board.lineup.version:
        values = context(board, view, visitor, key)
        html = templating.render(visitor.language, f"night/{view}.html", **values)
        return whole(version(board, view), html)
    if view == "pupil":
        return None
    changed = [new for old, new in zip(shown.tables, board.tables, strict=True) if old is not new]
    html = templating.render(
        visitor.language, f"night/{view}_tables.html", board=board, tables=changed, away=()
    )
    return {"type": "update", "version": board.version, "since": shown.version, "html": html}


def context(board: Board, view: View, visitor: Visitor, key: str = "") -> dict[str, Any]:
    night, lineup, device = board.night, board.lineup, visitor.device
    origin = clubs.origin(night.club, visitor)
    values: dict[str, Any] = {
        "view": view,
        "version": version(board, view),
        "board": board,
        "lineup": lineup,
        "night": night,
        "tables": board.tables,
        "over": night.state == night.State.FINISHED and not board.running,
        "origin": origin,
        "link": origin + night.page.path,
        "key": key,
        "away": (),
        "typed_name": "",
    }
    if view == "pupil":
        own = lineup.entries_of(device)
        joined = {entry.name for entry in own}
        can_join = night.joining_is_open and len(own) < MAX_PARTY
        others = [(name, known) for name, known in lineup.members if name not in joined]
        values |= {
            "device": device,
            "own": own,
            "asked_for": [claim for claim in lineup.claims if claim.device == device],
            "can_join": can_join,
            "known": [name for name, known in others if can_join and known == device],
            "to_pick": [name for name, _ in others if can_join],
            "standings": visible_standings(board, device),
        }
    return values
