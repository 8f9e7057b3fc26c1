"""The parties to be seated, and what makes one table better than another."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

# Beside 1 for each place between two opponents. No closeness makes up for a repeat.
REPEAT_COST = 10**12
TABLE_APART_COST = 100


@dataclass(frozen=True)
class Parties:
    """A party is known by its rank, from 0, and a table is a list of ranks."""

    sizes: Sequence[int]
    homes: Mapping[int, int]
    """The table that standing alone gives each party."""
    met: Sequence[Mapping[int, int]]
    """Each party's earlier meetings with the others."""

    def pupils(self, table: Iterable[int]) -> int:
        return sum(self.sizes[party] for party in table)

    def has_repeat(self, table: Iterable[int]) -> bool:
        return any(other in self.met[one] for one, other in combinations(table, 2))

    def is_ideal(self, table: Sequence[int]) -> bool:
        """Whether standing alone would put them together, and none have met."""
        return len({self.homes[party] for party in table}) == 1 and not self.has_repeat(table)

    def cost(self, tables: Iterable[Iterable[int]]) -> int:
        return sum(self.pair_cost(*pair) for table in tables for pair in combinations(table, 2))

    def pair_cost(self, one: int, other: int) -> int:
        """Having met counts first, and then how far apart the two are in the standing."""
        # Squared, so that two short walks are better than one long one.
        apart = (self.homes[one] - self.homes[other]) ** 2 * self.sizes[one] * self.sizes[other]
        repeats = self.met[one].get(other, 0)
        return REPEAT_COST * repeats + TABLE_APART_COST * apart + abs(one - other)


def meetings_by_rank(
    members: Sequence[Sequence[int]], met: Mapping[frozenset[int], int]
) -> list[Counter[int]]:
    rank_of = {member: rank for rank, party in enumerate(members) for member in party}
    meetings: list[Counter[int]] = [Counter() for _ in members]
    for (one, other), times in met.items():
        if times and one in rank_of and other in rank_of and rank_of[one] != rank_of[other]:
            meetings[rank_of[one]][rank_of[other]] += times
            meetings[rank_of[other]][rank_of[one]] += times
    return meetings


def in_order(tables: Iterable[Sequence[int]], sizes: Sequence[int]) -> list[list[int]]:
    """The leader's table, and then the others by their pupils' average standing."""

    def strength(table: Sequence[int]) -> tuple[bool, float]:
        return 0 not in table, fmean(table, weights=[sizes[party] for party in table])

    return sorted((sorted(table) for table in tables), key=strength)
