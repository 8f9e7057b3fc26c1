"""The rows. They may touch `common` and the engine, and hold no logic of the game."""

from games.models.devices import Claim, Lease, Notice, Presence
from games.models.rooms import Event, Game, LoggedMove, Player, Room, ScoreCell, new_seed

__all__ = [
    "Claim", "Event", "Game", "Lease", "LoggedMove", "Notice", "Player", "Presence", "Room",
    "ScoreCell", "new_seed",
]  # fmt: skip
