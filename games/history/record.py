"""The games of a device's owner, and how they stand with each friend."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from games.models import Result

CHARTED = 20


@dataclass(frozen=True)
class Rival:
    name: str
    person: tuple[str, str]
    theirs: int
    yours: int


@dataclass(frozen=True)
class Record:
    games: Sequence[Result] = ()
    """The latest first."""
    others: Sequence[Result] = ()
    """Of the other people in those games, the latest first."""

    def totals(self, rules: str) -> list[int]:
        return [game.total for game in self.games if game.whole and game.rules == rules]

    @property
    def rule_sets(self) -> list[str]:
        """Those with a whole game, the last played first. Their scores do not compare."""
        return list(dict.fromkeys(game.rules for game in self.games if game.whole))

    @property
    def choices(self) -> list[float]:
        """What they did to the score in each of the latest games, the oldest first. 0 is best."""
        costs = [game.cost for game in self.games if game.cost is not None][:CHARTED]
        return [0 - round(cost, 1) for cost in reversed(costs)]

    @property
    def is_improving(self) -> bool:
        half = len(self.choices) // 2
        return half > 0 and fmean(self.choices[-half:]) > fmean(self.choices[:half])

    @property
    def rivals(self) -> list[Rival]:
        """The last met first. The higher total wins, whoever else played; a draw is neither's."""
        own = {game.match: game.total for game in self.games}
        met = defaultdict(list)
        for other in self.others:
            met[other.person].append(other)
        return [
            Rival(
                name=next((game.name for game in games if game.name), ""),
                person=person,
                theirs=sum(game.total > own[game.match] for game in games),
                yours=sum(game.total < own[game.match] for game in games),
            )
            for person, games in met.items()
        ]

    def company(self, match: str) -> list[Result]:
        return [other for other in self.others if other.match == match]

    @property
    def last_company(self) -> list[Result]:
        """The others in the latest room that had any."""
        match = next((other.match for other in self.others if not other.kind), "")
        return self.company(match)


def of(device: str) -> Record:
    """In two queries, however many games there are."""
    latest = Result.objects.order_by("-finished_at", "-id")
    own = latest.filter(device=device, guest="")
    games = list(own)
    matches = {game.match for game in games}
    others = latest.filter(match__in=own.values("match")).exclude(device=device, guest="")
    # A game may have ended between the two queries.
    return Record(games, [other for other in others if other.match in matches] if games else ())
