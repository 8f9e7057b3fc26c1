"""A stored game as the coach sees it, and as it stood after any move."""

from dataclasses import replace
from threading import Condition

from cachetools import LRUCache, cached

from games.coach.review import Review, review
from games.engine.game import new_game
from games.engine.moves import TURN_MOVES, Move, apply
from games.state import Snapshot
from games.state.loading import logged_moves


# A finished game never changes, and its players all ask at the same moment. The seed is in the
# key since a restored database gives the same ids out again.
@cached(LRUCache(128), key=lambda at: (at.room.game_id, at.game.seed), condition=Condition())
def reviews(snapshot: Snapshot) -> dict[int, Review]:
    """By player id, for a finished game."""
    log = [entry for entry in logged_moves(snapshot) if entry[0].action in TURN_MOVES]
    found = {}
    for player in snapshot.players:
        own = [entry for entry in log if entry[0].player == player.id]
        by_stand_in = {index for index, (_, stand_in) in enumerate(own) if stand_in}
        found[player.id] = review(snapshot.game.rules, [move for move, _ in own], by_stand_in)
    return found


def rounded_split(result: Review) -> dict[str, float]:
    """To one decimal, with luck taking up the rounding, so that the shown sum is exact."""
    parts = {
        "start": round(result.start, 1),
        "choices": round(-result.cost, 1),
        "stand_in": round(-result.stand_in_cost, 1),
        "remainder": round(-result.remainder, 1),
    }
    parts["luck"] = round(result.total - sum(parts.values()), 1)
    return {name: points or 0.0 for name, points in parts.items()}  # no "-0.0"


def after_moves(snapshot: Snapshot, moves: list[Move]) -> Snapshot:
    game = snapshot.game
    first = [player.id for player in game.players if not snapshot.room.seats[player.id].late]
    game = new_game(game.rules, game.chosen_pace, game.seed, first, game.dice)
    for move in moves:
        game, _ = apply(game, move)
    return replace(snapshot, game=game)
