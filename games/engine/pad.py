"""A card that people write themselves, for dice on a real table."""

from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement

from games.engine.boxes import FACES
from games.engine.game import GameState
from games.engine.player import PlayerState
from games.engine.rules import RuleSet


@cache
def values(rules: RuleSet, box: str) -> tuple[int, ...]:
    """What some five dice give in this box.

    >>> from games.engine.rules import CLASSIC
    >>> values(CLASSIC, "fours"), values(CLASSIC, "full_house")
    ((0, 4, 8, 12, 16, 20), (0, 25))
    """
    return tuple(sorted(set(map(rules.boxes[box], combinations_with_replacement(FACES, 5)))))


@cache
def totals(rules: RuleSet) -> range:
    """From the worst full card to the best, on which every turn is five of a kind.

    >>> from games.engine.rules import CLASSIC
    >>> totals(CLASSIC)
    range(5, 1576)
    """
    lowest, highest = (sum(end(values(rules, box)) for box in rules.boxes) for end in (min, max))
    extras = rules.extra_bonus * (len(rules.boxes) - 1)
    return range(lowest, highest + rules.upper_bonus + extras + 1)


def erased(rules: RuleSet, player: PlayerState, box: str) -> PlayerState:
    """Without that box and its extra 100. Without the Yahtzee's 50, none of them was earned."""
    card = {other: points for other, points in player.card.items() if other != box}
    extras = tuple(other for other in player.extras if box not in (other, "yahtzee"))
    return _recounted(rules, replace(player, card=card, extras=extras))


def without_bare_extra(rules: RuleSet, player: PlayerState) -> PlayerState:
    """Without one extra 100 that filled no box."""
    at = player.extras.index("yahtzee")
    return _recounted(rules, replace(player, extras=player.extras[:at] + player.extras[at + 1 :]))


def _recounted(rules: RuleSet, player: PlayerState) -> PlayerState:
    return replace(
        player,
        extra_bonus=rules.extra_bonus * len(player.extras),
        turns=len(player.card) + player.extras.count("yahtzee"),
        step=player.step + 1,
        last_box="",
    )


def probably_next(game: GameState, last: int) -> PlayerState | None:
    """Of those with the fewest turns, the first after the player who wrote last."""
    ids = [player.id for player in game.players]
    start = ids.index(last) + 1 if last in ids else 0
    around = [p for p in game.players[start:] + game.players[:start] if game.has_turns_left(p)]
    return min(around, key=lambda player: (not player.dice, player.turns), default=None)
