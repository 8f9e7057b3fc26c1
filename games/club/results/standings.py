"""From finished games to points and places. Nothing here is stored, so corrections just follow."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.club.models import Chair, Table
from games.club.results.points import percent_of_average, places, table_points
from games.common.names import alphabetical
from games.engine.rules import RULE_SETS
from games.models import Gate

MOST_SHOWN = 7


@dataclass(frozen=True, slots=True)
class Result:
    """One player's game."""

    entry: int
    round: int
    total: int
    turns: int
    points: Fraction
    table_average: Fraction
    luck: float | None
    """None until the coach has reviewed the game."""
    cost: float
    own_turns: int
    halfway_total: int | None = None
    on_paper: bool = False
    erased: bool = False
    """It gives its player nothing, and the opponents keep what they earned against it."""


@dataclass
class Tally:
    """One player's night."""

    results: list[Result] = field(default_factory=list)

    @property
    def points(self) -> Fraction:
        return sum((result.points for result in self.results), Fraction())

    @property
    def scored(self) -> int:
        return sum(result.total for result in self.results)

    @property
    def paper_rounds(self) -> list[int]:
        return [result.round for result in self.results if result.on_paper]

    @property
    def per_turn(self) -> Fraction:
        """For information only. It favours short games, since the first turns score most."""
        turns = sum(result.turns for result in self.results)
        return Fraction(self.scored, turns or 1)

    @property
    def percent_of_average(self) -> Fraction:
        return percent_of_average(
            self.scored,
            sum((result.table_average for result in self.results), Fraction()),
        )

    @property
    def rank(self) -> tuple[Fraction, Fraction]:
        return self.points, self.percent_of_average

    @property
    def luck(self) -> float:
        return sum(result.luck or 0 for result in self.results)

    @property
    def own_turns(self) -> int:
        return sum(result.own_turns for result in self.results)

    @property
    def cost_per_turn(self) -> float | None:
        cost = sum(result.cost for result in self.results)
        return cost / self.own_turns if self.own_turns else None


@dataclass(frozen=True, slots=True)
class Standing:
    entry: int
    name: str
    place: int | None
    """None until somebody has a result."""
    points: Fraction
    tally: Tally


def counted_chairs(tables: QuerySet[Table]) -> QuerySet[Chair]:
    """Not those in a game that is void or still on, or was ended before its first turn."""
    class_plays_on = Gate.objects.exclude(stage=Gate.Stage.OVER).filter(
        event=OuterRef("table__night__event"), round=OuterRef("table__round")
    )
    return Chair.objects.filter(
        Q(player__place__isnull=False, player__turns__gt=0) | Q(paper_total__isnull=False),
        ~Exists(class_plays_on),
        table__in=tables,
        table__void=False,
        player__game__finished_at__isnull=False,
    )


def results(tables: QuerySet[Table]) -> list[Result]:
    rows = counted_chairs(tables).values(
        *("table", "entry", "luck", "cost", "own_turns", "halfway_total", "erased", "paper_total"),
        night=F("table__night"),
        in_class=F("table__in_class"),
        round=F("table__round"),
        total=F("player__total"),
        turns=F("player__turns"),
        rules=F("table__room__rules"),
    )
    rivals: defaultdict[object, list[dict[str, Any]]] = defaultdict(list)
    for row in map(dict[str, Any], rows.order_by("table")):
        table, night, boxes = row.pop("table"), row.pop("night"), RULE_SETS[row.pop("rules")].boxes
        if (paper_total := row.pop("paper_total")) is not None:
            row |= {"total": paper_total, "turns": len(boxes), "on_paper": True}
        # Turns passed with a full card are not turns played.
        row["turns"] = min(row["turns"], len(boxes))
        rivals[(night, row["round"]) if row.pop("in_class") else table].append(row)
    return [r for group in rivals.values() for r in table_results(group) if not r.erased]


def table_results(rows: Sequence[Mapping[str, Any]]) -> list[Result]:
    """For those who played against each other. A row has the fields that need no opponent."""
    totals = [row["total"] for row in rows]
    average = Fraction(sum(totals), len(totals))
    return [
        Result(**row, points=points, table_average=average)
        for row, points in zip(rows, table_points(totals), strict=True)
    ]


def tally(found: Iterable[Result]) -> defaultdict[int, Tally]:
    tallies: defaultdict[int, Tally] = defaultdict(Tally)
    for result in found:
        tallies[result.entry].results.append(result)
    return tallies


def rank(names: Mapping[int, str], tallies: Mapping[int, Tally]) -> list[Standing]:
    """Best first. `names` gives the entries to rank."""
    own = [tallies.get(entry, Tally()) for entry in names]
    begun = any(tally.results for tally in own)
    standings = [
        Standing(entry, name, place if begun else None, own[index].points, own[index])
        for index, ((entry, name), place) in enumerate(
            zip(names.items(), places([tally.rank for tally in own]), strict=True)
        )
    ]
    return sorted(standings, key=lambda s: (s.place or 0, alphabetical(s.name)))


def top(standings: Sequence[Standing]) -> list[Standing]:
    """What everybody may see: at most the better half, and never whoever is last."""
    scored = [standing for standing in standings if standing.points]
    shown = scored[: min(MOST_SHOWN, ceil(len(scored) / 2))]
    return [s for s in shown if s.place == 1 or s.place != scored[-1].place]
