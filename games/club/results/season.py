"""The table over a club's nights."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from django.db.models import Max, QuerySet
from django.db.models.functions import Coalesce

from games.club.models import Club, Entry, Member, Night, NightDate, Table
from games.club.results import standings
from games.club.results.points import places
from games.club.results.standings import Tally
from games.common import alphabetical


@dataclass(frozen=True)
class MemberSeason:
    member: Member
    nights: Sequence[Tally | None]
    """One for each night of the season; None where they did not play."""
    best_nights: int

    def points_after(self, count: int) -> Fraction:
        earned = sorted((night.points for night in self.nights[:count] if night), reverse=True)
        return sum(earned[: self.best_nights], Fraction())

    @property
    def points(self) -> Fraction:
        return self.points_after(len(self.nights))

    @property
    def played(self) -> list[Tally]:
        return [night for night in self.nights if night]

    @property
    def best_game(self) -> int:
        return max(result.total for night in self.played for result in night.results)

    @property
    def best_night(self) -> Fraction:
        return max(night.points for night in self.played)

    @property
    def paper_games(self) -> int:
        return sum(len(night.paper_rounds) for night in self.played)

    @property
    def costs(self) -> list[float | None]:
        """Points lost to choices in an average turn, night by night."""
        return [night.cost_per_turn if night else None for night in self.nights]


@dataclass(frozen=True)
class Season:
    days: Sequence[NightDate]
    """Of the nights on which something was played."""
    rows: Sequence[tuple[int, MemberSeason]]
    """With their places, best first."""

    @property
    def top(self) -> Sequence[tuple[int, MemberSeason]]:
        """What everybody may see: at most the better half, and never whoever is last."""
        shown = self.rows[: min(10, -(-len(self.rows) // 2))]
        return [(place, row) for place, row in shown if place == 1 or place < self.rows[-1][0]]


def counted_nights(club: Club) -> dict[Night, NightDate]:
    since = club.season_start or date.min
    return {n: on for n, on in club.dated_nights().items() if on.day >= since and not n.rehearsal}


def counted_tables(club: Club) -> QuerySet[Table]:
    return Table.objects.filter(night__in=counted_nights(club))


def personal_bests(nights: QuerySet[Night]) -> dict[int | None, int]:
    """Each member's best total."""
    chairs = standings.counted_chairs(
        Table.objects.filter(night__in=nights.filter(rehearsal=False))
    )
    by_member = chairs.filter(erased=False).exclude(entry__member=None).values_list("entry__member")
    return dict(by_member.annotate(best=Max(Coalesce("paper_total", "player__total"))))


def season(club: Club) -> Season:
    dated = counted_nights(club)
    nights = list(dated)
    tallies = standings.tally(standings.results(Table.objects.filter(night__in=nights)))
    by_member: dict[Member, dict[int, Tally]] = defaultdict(dict)
    entries = Entry.objects.filter(night__in=nights)
    for entry in entries.select_related("member"):
        if entry.member and entry.id in tallies:
            by_member[entry.member][entry.night_id] = tallies[entry.id]
    nights = [night for night in nights if any(night.id in own for own in by_member.values())]
    rows = [
        MemberSeason(member, [own.get(night.id) for night in nights], club.best_nights)
        for member, own in by_member.items()
    ]
    placed = zip(places([row.points for row in rows]), rows, strict=True)
    return Season(
        days=[dated[night] for night in nights],
        rows=sorted(placed, key=lambda row: (row[0], alphabetical(row[1].member.name))),
    )
