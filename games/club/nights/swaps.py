"""Improving a seating by swaps between two tables. Quick, but blind to cures that need more."""

from collections.abc import Iterator
from itertools import combinations

from games.club.nights.parties import Parties, in_order

REACH = 4
# Later passes find next to nothing, and the limit bounds the work.
PASSES = 4

TwoTables = tuple[list[int], list[int]]


def swap_while_it_helps(parties: Parties, tables: list[list[int]]) -> list[list[int]]:
    """Each table makes its best swap with each of its neighbours, the nearest first."""
    tried = set()
    for _ in range(PASSES):
        tables = in_order(tables, parties.sizes)
        for apart in range(1, REACH + 1):
            for upper in range(len(tables) - apart):
                one, other = tables[upper], tables[upper + apart]
                if parties.is_ideal(one) and parties.is_ideal(other):
                    continue
                if (both := (tuple(one), tuple(other))) not in tried:
                    tried.add(both)
                    choices = [(one, other), *_swaps(parties, one, other)]
                    tables[upper], tables[upper + apart] = min(choices, key=parties.cost)
    return tables


def _swaps(parties: Parties, one: list[int], other: list[int]) -> Iterator[TwoTables]:
    """The two tables after each swap of a party for as many pupils."""
    for party in one:
        for group in _groups_of(parties, parties.sizes[party], other):
            yield _replace(one, (party,), group), _replace(other, group, (party,))
    for party in other:
        for group in _groups_of(parties, parties.sizes[party], one):
            if len(group) > 1:  # One for one is above.
                yield _replace(one, group, (party,)), _replace(other, (party,), group)


def _groups_of(parties: Parties, pupils: int, table: list[int]) -> list[tuple[int, ...]]:
    """The ways to free exactly this many seats at a table."""
    return [
        group
        for count in range(1, pupils + 1)
        for group in combinations(table, count)
        if parties.pupils(group) == pupils
    ]


def _replace(table: list[int], going: tuple[int, ...], coming: tuple[int, ...]) -> list[int]:
    return sorted([party for party in table if party not in going] + list(coming))
