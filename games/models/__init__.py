"""The rows. They may touch `common` and the engine, and hold no logic of the game."""

from games.models.challenges import Challenge
from games.models.devices import Claim, Lease, Notice, Presence
from games.models.gates import Gate
from games.models.history import Group, Profile, Puzzle, Result
from games.models.rooms import Deal, Event, Game, LoggedMove, Player, Room, ScoreCell, new_seed

__all__ = [
    "Challenge", "Claim", "Deal", "Event", "Game", "Gate", "Group", "Lease", "LoggedMove", "Notice",
    "Player", "Presence", "Profile", "Puzzle", "Result", "Room", "ScoreCell", "new_seed",
]  # fmt: skip
