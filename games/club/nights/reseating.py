"""Searching for the closest seating with no repeat meeting, a few tables at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.club.nights.parties import REPEAT_COST, Parties, in_order

TABLES_AT_ONCE = (3, 4, 6, 9, 14)
TOP_TABLES = 8
# Work is counted, not timed, so that a busy machine gives the same seating.
STEPS_A_SEARCH = 15_000
STEPS_FOR_REPEATS = 75_000
STEPS_FOR_CLOSENESS = 10_000


def reseat_repeats(parties: Parties, tables: list[list[int]]) -> list[list[int]]:
    """Each table with a repeat is seated afresh with its neighbours, if that leaves them none."""
    tables, steps_left = in_order(tables, parties.sizes), STEPS_FOR_REPEATS
    for nearby in _neighbourhoods(len(tables)):
        if any(map(parties.has_repeat, tables[nearby])):
            steps_left -= _reseat(parties, tables, nearby, steps_left)
    return tables


def bring_closer(parties: Parties, tables: list[list[int]]) -> list[list[int]]:
    """The same search, to seat the top tables more nearly by standing. In a class, that is all."""
    tables, steps_left = in_order(tables, parties.sizes), STEPS_FOR_CLOSENESS
    for nearby in _neighbourhoods(min(len(tables), TOP_TABLES)):
        if not all(map(parties.is_ideal, tables[nearby])):
            steps_left -= _reseat(parties, tables, nearby, steps_left)
    return tables


def _neighbourhoods(tables: int) -> Iterator[slice]:
    """Runs of neighbouring tables, the shortest first."""
    for count in sorted({min(count, tables) for count in TABLES_AT_ONCE}):
        for first in range(tables - count + 1):
            yield slice(first, first + count)


def _reseat(parties: Parties, tables: list[list[int]], nearby: slice, steps_left: int) -> int:
    """Changes these tables to the best that a search finds, and returns the steps that it took."""
    best = tables[nearby]
    to_beat = min(parties.cost(best), REPEAT_COST)
    search = _Search(parties, best, to_beat, limit=min(steps_left, STEPS_A_SEARCH))
    waiting = {party for table in best for party in table}
    search.extend([], 0, waiting, [parties.pupils(table) for table in best])
    tables[nearby] = in_order(search.best, parties.sizes)
    return search.steps


@dataclass
class _Search:
    """Branch and bound over tables of strangers. It misses nothing unless it reaches its limit."""

    parties: Parties
    best: list[list[int]]
    to_beat: int
    limit: int
    steps: int = 0

    def extend(
        self, tables: list[list[int]], cost: int, waiting: set[int], table_sizes: list[int]
    ) -> None:
        """Tries the ways to seat those still waiting, at tables of the sizes still to fill."""
        if cost >= self.to_beat:
            return
        if not waiting:
            self.best, self.to_beat = tables, cost
            return
        sizes, met = self.parties.sizes, self.parties.met
        # Starting with the party that is hardest to seat shows a dead end early.
        first = max(sorted(waiting), key=lambda p: (sizes[p], len(waiting.intersection(met[p]))))
        strangers = sorted(waiting - {first, *met[first]}, key=lambda p: (abs(p - first), p))
        for size in dict.fromkeys(table_sizes):
            other_sizes = list(table_sizes)
            other_sizes.remove(size)
            for table, with_it in self._fill([first], cost, size - sizes[first], strangers):
                self.extend([*tables, table], with_it, waiting.difference(table), other_sizes)

    def _fill(
        self, table: list[int], cost: int, seats: int, strangers: list[int]
    ) -> Iterator[tuple[list[int], int]]:
        """The ways to fill a table's free seats exactly, each with the seating's cost so far."""
        if seats == 0:
            yield table, cost
        for index, party in enumerate(strangers):
            if seats <= 0 or self.steps == self.limit:
                return
            self.steps += 1
            with_it = cost + sum(self.parties.pair_cost(party, other) for other in table)
            if with_it < self.to_beat:
                left = [p for p in strangers[index + 1 :] if p not in self.parties.met[party]]
                yield from self._fill(
                    [*table, party], with_it, seats - self.parties.sizes[party], left
                )
