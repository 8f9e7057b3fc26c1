"""Everything that looks like chance in a game, derived from its secret seed."""

import hashlib
import hmac
from collections.abc import Iterable

# The largest multiple of 6 that fits in a byte: higher bytes would favour low faces.
_FAIR_BYTES = 252


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def die(seed: str, player: int, step: int, position: int) -> int:
    digest = _digest(seed, f"{player}:{step}:{position}")
    return next(byte % 6 + 1 for byte in digest if byte < _FAIR_BYTES)


def table_order(seed: str, players: Iterable[int]) -> list[int]:
    return sorted(players, key=lambda player: _digest(seed, f"order:{player}"))


def _digest(seed: str, message: str) -> bytes:
    return hmac.digest(seed.encode(), message.encode(), "sha256")
