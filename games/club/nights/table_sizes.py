"""How large the tables are, and who would sit at each if only standing counted."""

from collections import Counter
from collections.abc import Iterator, Sequence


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


def fill_by_standing(sizes: Sequence[int]) -> list[list[int]]:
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
