"""How large the tables are, and who would sit at each if only standing counted."""

from collections import Counter
from collections.abc import Iterator, Sequence

LARGEST = 8


def _plans(pupils: int, size: int) -> Iterator[list[int]]:
    """Lists of table sizes with this many seats, the most wanted first."""
    count = -(-pupils // size)
    if pupils and pupils // count >= min(size, 3):
        yield [(pupils + extra) // count for extra in reversed(range(count))]
    # One table may have to differ: five pupils make no tables of three or four, nor do three pairs.
    other = size - 1 if size > 2 else 3
    odd_sizes = [*range(size + 1, LARGEST + 1), *range(size - 2, 0, -1), 1]
    for odd_table in ([], *([odd] for odd in sorted(odd_sizes, key=lambda odd: odd > size + 2))):
        rest = pupils - sum(odd_table)
        for full in range(rest // size, -1, -1):
            others, left_over = divmod(rest - size * full, other)
            if not left_over:
                yield [size] * full + [other] * others + odd_table


def _all_fit(waiting: Counter[int], gaps: Sequence[int]) -> bool:
    """Whether the waiting parties, counted by size, fit these tables' free seats unsplit."""
    # Singles fit anywhere. A trio takes the room of one pair in an odd gap. In an even one, two
    # trios take the room of three pairs, and one alone that of two.
    in_odd_gaps = min(waiting[3], sum(gap % 2 for gap in gaps if gap >= 3))
    even = [gap - 3 * (gap % 2) for gap in gaps if gap > 1] if waiting[3] > in_odd_gaps else []
    sixes, fours = sum(gap // 6 for gap in even), sum(gap % 6 == 4 for gap in even)
    in_twos = min((waiting[3] - in_odd_gaps) // 2, sixes)
    alone = waiting[3] - in_odd_gaps - 2 * in_twos
    room_for_pairs = sum(gap // 2 for gap in gaps) - in_odd_gaps - 3 * in_twos - 2 * alone
    return alone <= fours + sixes - in_twos and waiting[2] <= room_for_pairs


def fill_by_standing(sizes: Sequence[int], table_size: int) -> list[list[int]]:
    """Each party's rank at the highest table that still leaves room for all the others."""
    waiting = Counter(sizes)
    plans = (plan for plan in _plans(sum(sizes), table_size) if _all_fit(waiting, plan))
    gaps = next(plans, list(sizes))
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
