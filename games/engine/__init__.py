"""The rules of the game, as pure functions over immutable values. It touches nothing else.

`options` is the public name; the modules beside this one are the project's own.
"""

from collections.abc import Sequence, Sized

from games.engine.boxes import FACES
from games.engine.rules import Card, rule_set

__all__ = ["options"]


def options(rules: str, card: Card, dice: Sequence[int]) -> dict[str, int]:
    """Every box that these dice may be written in, with its points.

    >>> options("classic", {"ones": 2}, [3, 3, 5, 3, 1])["threes"]
    9
    """
    if dice and not (
        isinstance(dice, Sized) and sum(face in FACES for face in dice) == 5 == len(dice)
    ):
        raise ValueError(f"dice must be five faces from 1 to 6, not {dice!r}")
    return rule_set(rules, card).options(card, dice)
