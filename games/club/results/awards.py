"""A night's awards, which can be won from any place. Call once its games are reviewed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.club.models import Night
from games.club.results import season
from games.club.results.points import places
from games.club.results.standings import Result, Standing, rank, results, tally


class Award(NamedTuple):
    kind: str
    name: str
    figure: float


def winners(night: Night, ranked: Sequence[Standing]) -> list[Award]:
    names = {standing.entry: standing.name for standing in ranked}
    found = [result for result in results(night.tables.all()) if result.entry in names]
    tallies = tally(found)
    # A few good turns are not a night of good choices.
    most = max((own.own_turns for own in tallies.values()), default=0)
    costs = {e: t.cost_per_turn or 0 for e, t in tallies.items() if 2 * t.own_turns >= most > 0}
    wisest = sorted(costs, key=costs.__getitem__)[:1]
    awards = [Award("choices", names[entry], costs[entry]) for entry in wisest]
    for kind, figures in [
        ("comeback", _places_climbed(found, names)),
        ("improved", _over_old_best(night, found)),
        ("luck", {entry: own.luck for entry, own in tallies.items() if own.own_turns}),
    ]:
        best = max(figures, key=figures.__getitem__, default=None)
        if best is not None and figures[best] >= 1:
            awards.append(Award(kind, names[best], figures[best]))
    return awards


def _places_climbed(found: Sequence[Result], names: Mapping[int, str]) -> Mapping[int, float]:
    """Since the first round; in a night of one, from halfway through the game."""
    first_round = min((result.round for result in found), default=0)
    first = [result for result in found if result.round == first_round]
    if len(first) < len(found):
        starters = {result.entry: names[result.entry] for result in first}
        then = {standing.entry: standing.place or 0 for standing in rank(starters, tally(first))}
        return {s.entry: then[s.entry] - (s.place or 0) for s in rank(starters, tally(found))}
    known = [result for result in found if result.halfway_total is not None]
    halfway = places([result.halfway_total or 0 for result in known])
    final = places([result.total for result in known])
    return {r.entry: was - became for r, was, became in zip(known, halfway, final, strict=True)}


def _over_old_best(night: Night, found: Sequence[Result]) -> Mapping[int, float]:
    old = season.personal_bests(night.club.nights.filter(id__lt=night.id))
    members = dict(night.entries.values_list("id", "member"))
    return {
        entry: max(result.total for result in own.results) - old[members[entry]]
        for entry, own in tally(found).items()
        if members[entry] in old
    }
