"""The rules of the game, as pure functions over immutable values. It touches nothing else.

`options` is the public name; the modules beside this one are the project's own.
"""

from collections.abc import Sequence

from games.engine.rules import RULE_SETS, Card

__all__ = ["options"]


def options(rules: str, card: Card, dice: Sequence[int]) -> dict[str, int]:
    """Every box that these dice may be written in, with its points.

    >>> options("classic", {"ones": 2}, [3, 3, 5, 3, 1])["threes"]
    9
    """
    if rules not in RULE_SETS:
        raise ValueError(f"rules must be one of {', '.join(RULE_SETS)}, not {rules!r}")
    for box in card:
        if box not in RULE_SETS[rules].boxes:
            raise ValueError(f"{rules} has no box {box!r}")
    if dice and (len(dice) != 5 or not set(dice) <= {1, 2, 3, 4, 5, 6}):
        raise ValueError(f"dice must be five faces from 1 to 6, not {dice!r}")
    return RULE_SETS[rules].options(card, dice)
