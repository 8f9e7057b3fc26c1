"""What the coach makes of a night: best choices, most luck, and its dice against the odds."""

import threading
import time
from collections.abc import Sequence

from django.db.models import QuerySet

from games import models
from games.club.models import Chair, Night, Table
from games.club.results.standings import Standing, counted_chairs, rank, results, tally
from games.coach import tables as coach_tables
from games.coach.odds import Odds, odds
from games.engine.moves import Move
from games.models.rooms import from_digits
from games.screens.review import reviews
from games.state import loading

WORK_SECONDS = 0.3

_reviewing = threading.Lock()


def review_some(tables: QuerySet[Table]) -> float:
    """Review finished games for a moment, and return the share that is done. A page asks again
    until it is 1, so that no request is long and a restart loses nothing."""
    chairs = counted_chairs(tables)
    to_do = chairs.filter(luck=None)
    if not _reviewing.locked():
        with _reviewing:
            _review(to_do, until=time.monotonic() + WORK_SECONDS)
    left = to_do.count()
    return 1 - left / chairs.count() if left else 1


def _review(chairs: QuerySet[Chair], until: float) -> None:
    for code, rules in chairs.values_list("table__room__code", "table__room__rules").distinct():
        if time.monotonic() > until or coach_tables.prepare(rules) < 1:
            return
        for player, review in reviews(loading.read(code)).items():
            Chair.objects.filter(player_id=player).update(
                luck=review.luck, cost=review.cost, own_turns=review.own_turns
            )


def winners(night: Night, ranked: Sequence[Standing]) -> tuple[Standing | None, Standing | None]:
    """Who chose best, and who was luckiest. Call once the night's games are reviewed."""
    names = {standing.entry: standing.name for standing in ranked}
    reviewed = rank(names, tally(results(night.tables.all())))
    played = [standing for standing in reviewed if standing.tally.own_turns]
    # A few good turns are not a night of good choices.
    most = max((standing.tally.own_turns for standing in played), default=0)
    regulars = [standing for standing in played if 2 * standing.tally.own_turns >= most]
    lucky = [standing for standing in played if standing.tally.luck >= 1]
    return (
        min(regulars, key=lambda standing: standing.tally.cost_per_turn or 0, default=None),
        max(lucky, key=lambda standing: standing.tally.luck, default=None),
    )


def dice_against_odds(night: Night) -> Odds:
    rolls = models.LoggedMove.objects.filter(
        game__room__in=night.tables.values("room"), action="roll"
    )
    return odds(
        Move("roll", held=from_digits(held), dice=from_digits(dice))
        for held, dice in rolls.values_list("held", "dice")
    )
