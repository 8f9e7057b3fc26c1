"""Who sits with whom: choose the tables' sizes, fill them by standing, then swap repeats away."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

MAX_PARTY = 3
# Sitting n tables from one's standing costs n squared, so a repeat is worth a walk of a few.
REPEAT_COST = 30
SWAP_REACH = 4
# Later passes find next to nothing, and the limit bounds the time.
SWAP_PASSES = 4


@dataclass(frozen=True, eq=False)
class _Party:
    rank: int
    size: int
    home: int
    """The table that standing alone gives it."""
    met: Mapping[int, int]
    """Earlier meetings with other parties, by their rank."""


def seat(parties: Sequence[Sequence[int]], met: Mapping[frozenset[int], int]) -> list[list[int]]:
    """Tables of member ids, the leader's first.

    A party is one to three members who share a device. Parties come best first, and `met` counts
    the earlier meetings of pairs of members.

    >>> seat([[1], [2], [3, 4], [5], [6], [7]], {})
    [[1, 2, 3, 4], [5, 6, 7]]
    """
    sizes = [len(party) for party in parties]
    if not all(1 <= size <= MAX_PARTY for size in sizes):
        raise ValueError(f"a party has 1 to {MAX_PARTY} members")
    meetings = _meetings_by_rank(parties, met)
    tables = [
        [_Party(rank, sizes[rank], home, meetings[rank]) for rank in ranks]
        for home, ranks in enumerate(_fill_by_standing(sizes))
    ]
    for _ in range(SWAP_PASSES):
        if not _swap_repeats_away(tables):
            break
    in_order = sorted((sorted(party.rank for party in table) for table in tables), key=_strength)
    return [[member for rank in ranks for member in parties[rank]] for ranks in in_order]


def _strength(ranks: Sequence[int]) -> tuple[bool, float]:
    """Orders the tables: the leader's, and then the others by their average standing."""
    return 0 not in ranks, sum(ranks) / len(ranks)


def _meetings_by_rank(
    parties: Sequence[Sequence[int]], met: Mapping[frozenset[int], int]
) -> list[Counter[int]]:
    rank_of = {member: rank for rank, party in enumerate(parties) for member in party}
    meetings: list[Counter[int]] = [Counter() for _ in parties]
    for (one, other), times in met.items():
        if one in rank_of and other in rank_of and rank_of[one] != rank_of[other]:
            meetings[rank_of[one]][rank_of[other]] += times
            meetings[rank_of[other]][rank_of[one]] += times
    return meetings


def _plans(pupils: int) -> Iterator[list[int]]:
    """Every list of table sizes with this many seats, the most wanted first."""
    # Six is for an odd number of pairs and nobody else. Two and one are for when that is all.
    for odd_table in ([], [5], [6], [2], [1]):
        rest = pupils - sum(odd_table)
        for fours in range(rest // 4, -1, -1):
            threes, left_over = divmod(rest - 4 * fours, 3)
            if not left_over:
                yield [4] * fours + [3] * threes + odd_table


def _all_fit(waiting: Counter[int], gaps: Sequence[int]) -> bool:
    """Whether the waiting parties, counted by size, fit these tables' free seats unsplit."""
    # Singles fit anywhere. A trio takes the room of one pair in an odd gap, and of two in others.
    trios = waiting[3]
    odd_gaps = gaps.count(3) + gaps.count(5)
    room_for_pairs = sum(gap // 2 for gap in gaps) - trios - max(0, trios - odd_gaps)
    return trios <= odd_gaps + gaps.count(4) and waiting[2] <= room_for_pairs


def _fill_by_standing(sizes: Sequence[int]) -> list[list[int]]:
    """Each party's rank at the highest table that still leaves room for all the others."""
    waiting = Counter(sizes)
    gaps = next(plan for plan in _plans(sum(sizes)) if _all_fit(waiting, plan))
    tables: list[list[int]] = []
    for rank, size in enumerate(sizes):
        waiting[size] -= 1
        number = next(
            number
            for number, gap in enumerate(gaps)
            if gap >= size and _all_fit(waiting, [*gaps[:number], gap - size, *gaps[number + 1 :]])
        )
        if number >= len(tables):
            # A table opens next in line, whatever its size, to be filled from the same standing.
            gaps.insert(len(tables), gaps.pop(number))
            number = len(tables)
            tables.append([])
        gaps[number] -= size
        tables[number].append(rank)
    return tables


def _swap_repeats_away(tables: list[list[_Party]]) -> bool:
    """Offer a swap to every party that has met someone at its table. True if any moved."""
    moved = False
    for here, table in enumerate(tables):
        # From the bottom up, so that among equal swaps the better placed party stays.
        for party in table[::-1]:
            if any(party.met.get(other.rank) for other in table):
                moved |= _make_best_swap(tables, here, party)
    return moved


def _make_best_swap(tables: list[list[_Party]], here: int, party: _Party) -> bool:
    staying = [other for other in tables[here] if other is not party]
    cost_here = _cost([party], here, staying)
    best_gain, best = 0, None
    for there in range(max(0, here - SWAP_REACH), min(len(tables), here + SWAP_REACH + 1)):
        if there == here:
            continue
        for group in _groups_of(party.size, tables[there]):
            hosts = [other for other in tables[there] if other not in group]
            before = cost_here + _cost(group, there, hosts)
            after = _cost([party], there, hosts) + _cost(group, here, staying)
            if before - after > best_gain:
                best_gain, best = before - after, (there, group, hosts)
    if best is None:
        return False
    there, group, hosts = best
    tables[here][:] = [*staying, *group]
    tables[there][:] = [*hosts, party]
    return True


def _groups_of(pupils: int, table: Sequence[_Party]) -> list[tuple[_Party, ...]]:
    """The ways to free exactly this many seats at a table."""
    if pupils == 1:  # By far the commonest case, so it skips the search.
        return [(party,) for party in table if party.size == 1]
    return [
        group
        for count in range(1, pupils + 1)
        for group in combinations(table, count)
        if sum(party.size for party in group) == pupils
    ]


def _cost(group: Sequence[_Party], number: int, company: Sequence[_Party]) -> int:
    """How bad it is for this group to sit at that table, in that company."""
    cost = 0
    for party in group:
        cost += party.size * (number - party.home) ** 2
        for other in company:
            cost += REPEAT_COST * party.met.get(other.rank, 0)
    return cost
