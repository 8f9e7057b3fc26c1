"""Getting better: what each game's choices cost, and the costliest as puzzles."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.coach import tables
from games.coach.position import Position
from games.coach.review import REAL_COST
from games.coach.turn import Choice
from games.common import Refused
from games.engine.dice import REAL
from games.models import Puzzle, Result
from games.screens.review import reviews
from games.state import Snapshot, loading, profiles

FROM_A_GAME = 3
MOST_PUZZLES = 30
AGAIN_AFTER = timedelta(days=3)
REVIEWED_AT_ONCE = 5


def note_costs(device: str) -> None:
    """For a few of the latest games. A page does this, so that no move waits for the coach."""
    new = Result.objects.filter(device=device, guest="", whole=True, cost=None)
    new = new.exclude(player=None).exclude(player__game__dice=REAL.id).order_by("-id")
    for result in new.select_related("player__game__room")[:REVIEWED_AT_ONCE]:
        if result.player and tables.prepare(result.rules) == 1:
            game = result.player.game
            cost = reviews(loading.read(game.room.code, game.number))[result.player.id].cost
            Result.objects.filter(id=result.id).update(cost=cost)


def set_puzzles(snapshot: Snapshot, device: str, player: int) -> None:
    review = reviews(snapshot).get(player)
    if review is None or snapshot.room.seats[player].device != device:
        raise Refused("forbidden", "That seat is not this device's.")
    for decision in review.mistakes[:FROM_A_GAME]:
        Puzzle.objects.update_or_create(
            device=device, position=decision.position.query, defaults={"due_at": timezone.now()}
        )
    newest = Puzzle.objects.filter(device=device).order_by("-id").values_list("id", flat=True)
    Puzzle.objects.filter(id__in=list(newest[MOST_PUZZLES:])).delete()


def due(device: str) -> QuerySet[Puzzle]:
    """On a shared device, only those that have just been set."""
    now = timezone.now()
    found = Puzzle.objects.filter(device=device, due_at__lte=now).order_by("id")
    is_shared = profiles.shown(device).shared
    return found.filter(due_at__gt=now - profiles.SITTING) if is_shared else found


def answer(puzzle: Puzzle, box: str | None, held: list[int]) -> tuple[Choice, bool]:
    """Score the box, or else roll with those positions kept. Gives the choice, and whether it is
    right. A puzzle that was got right is done; any other comes back."""
    position = Position.from_query(puzzle.position)
    keep = None if box else tuple(sorted(position.dice[at] for at in set(held)))
    chosen = next((c for c in position.choices if (c.box, c.keep) == (box, keep)), None)
    if chosen is None and box:
        raise Refused("illegal", "The rules do not allow that box now.")
    if chosen is None and position.rolls_left:
        raise Refused("illegal", "All five dice are locked. Unlock one, or pick a box.")
    if chosen is None:
        raise Refused("illegal", "No rolls are left. Pick a box.")
    row = Puzzle.objects.filter(id=puzzle.id)
    if is_right := position.choices[0].expected - chosen.expected < REAL_COST:
        row.delete()
    else:
        row.update(due_at=timezone.now() + AGAIN_AFTER)
    return chosen, is_right
