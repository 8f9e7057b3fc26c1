"""One player's part of a game, as an immutable value."""

from dataclasses import dataclass, field

from games.engine.rules import Card

ROLLS = 3


@dataclass(frozen=True, slots=True)
class PlayerState:
    id: int
    card: Card = field(default_factory=dict)
    extra_bonus: int = 0
    dice: tuple[int, ...] = ()
    held: tuple[int, ...] = ()
    rolls_left: int = ROLLS
    step: int = 0
    turns: int = 0
    """Turns completed. Below the game's `round`, the player is catching up."""
    last_box: str = ""
    out: bool = False
    """Left, or not yet let in. The card is kept."""
