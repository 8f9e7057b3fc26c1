"""The rows. They may touch `common` and the engine, and hold no logic of the game."""

from games.models.devices import Claim, Lease, Notice, Presence
from games.models.gates import Gate
from games.models.rooms import Deal, Event, Game, LoggedMove, Player, Room, ScoreCell, new_seed

__all__ = [
    "Claim", "Deal", "Event", "Game", "Gate", "Lease", "LoggedMove", "Notice", "Player",
    "Presence", "Room", "ScoreCell", "new_seed",
]  # fmt: skip
