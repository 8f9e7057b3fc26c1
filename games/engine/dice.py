"""Where faces come from. All that looks like chance is derived from the game's secret seed."""

import hashlib
import hmac
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from games.engine.player import PlayerState

# The largest multiple of 6 that fits in a byte: higher bytes would favour low faces.
_FAIR_BYTES = 252


@dataclass(frozen=True, eq=False)
class DiceKind:
    id: str
    faces: Callable[[str, PlayerState, list[int]], list[int]]
    """Given the seed, the player and the positions thrown: a face for each of those."""


OWN = DiceKind("own", lambda seed, p, thrown: [die(seed, p.id, p.step, at) for at in thrown])


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def die(seed: str, player: int, step: int, position: int) -> int:
    digest = _digest(seed, f"{player}:{step}:{position}")
    return next(byte % 6 + 1 for byte in digest if byte < _FAIR_BYTES)


def table_order(seed: str, players: Iterable[int]) -> list[int]:
    return sorted(players, key=lambda player: _digest(seed, f"order:{player}"))


def _digest(seed: str, message: str) -> bytes:
    return hmac.digest(seed.encode(), message.encode(), "sha256")
