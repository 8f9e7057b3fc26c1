import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from games.club.nights.seating import seat
from games.club.results.points import table_points

SINGLES, MIXED, MOSTLY_SHARED = [1], [1, 1, 1, 1, 2, 2, 3], [1, 2, 2, 3]


def parties_of(sizes):
    ids = iter(range(sum(sizes)))
    return [[next(ids) for _ in range(size)] for size in sizes]


def random_parties(pupils, mix, rng):
    sizes = []
    while sum(sizes) < pupils:
        sizes.append(min(rng.choice(mix), pupils - sum(sizes)))
    return parties_of(sizes)


def pairs_at(tables):
    return [frozenset(pair) for table in tables for pair in combinations(table, 2)]


def night(parties, rounds, rng):
    """Each round's parties by standing, the meetings before it, and its tables."""
    met, points = Counter(), Counter()
    for _ in range(rounds):
        standing = sorted(
            parties, key=lambda party: -sum(map(points.__getitem__, party)) / len(party)
        )
        tables = seat(standing, met)
        yield standing, met.copy(), tables
        met.update(set(pairs_at(tables)) - set(pairs_at(parties)))
        for table in tables:
            earned = table_points([rng.randrange(100, 300) for _ in table])
            points.update(dict(zip(table, map(float, earned), strict=True)))


def repeats(tables, met):
    return sum(met[pair] for pair in pairs_at(tables))


def table_numbers(tables):
    return {member: number for number, table in enumerate(tables) for member in table}


@cache
def fewest_tables_of_three_or_four(singles, pairs, trios):
    """By trying everything. Infinite where there is no such seating."""
    if min(singles, pairs, trios) < 0:
        return float("inf")
    if singles == pairs == trios == 0:
        return 0
    shapes = [(4, 0, 0), (2, 1, 0), (0, 2, 0), (1, 0, 1), (3, 0, 0), (1, 1, 0), (0, 0, 1)]
    return 1 + min(
        fewest_tables_of_three_or_four(singles - a, pairs - b, trios - c) for a, b, c in shapes
    )


@pytest.mark.parametrize(
    ("parties", "tables"),
    [
        ([], []),
        ([1], [1]),
        ([1] * 2, [2]),
        ([1] * 5, [5]),
        ([1] * 6, [3, 3]),
        ([1] * 9, [3, 3, 3]),
        ([1] * 31, [4] * 7 + [3]),
        ([3, 2], [5]),
        ([3, 2, 2], [3, 4]),
        ([2] * 5, [4, 6]),
    ],
)
def test_table_sizes(parties, tables):
    assert [len(table) for table in seat(parties_of(parties), {})] == tables


def test_a_party_of_four_is_a_mistake():
    with pytest.raises(ValueError, match="1 to 3"):
        seat([[1, 2, 3, 4]], {})


def test_with_no_history_2_to_300_pupils_sit_in_order_at_the_fewest_tables():
    for pupils in range(2, 301):
        tables = seat(parties_of([1] * pupils), {})
        assert [member for table in tables for member in table] == list(range(pupils))
        assert pupils in (2, 5) or {len(table) for table in tables} <= {3, 4}
        assert pupils == 5 or len(tables) == -(-pupils // 4)


def test_tables_are_of_three_or_four_whenever_the_parties_allow():
    rng = random.Random(1)
    for singles, pairs, trios in product(range(10), range(8), range(7)):
        sizes = [1] * singles + [2] * pairs + [3] * trios
        rng.shuffle(sizes)
        tables = seat(parties_of(sizes), {})
        odd_sizes = [len(table) for table in tables if len(table) not in (3, 4)]
        fewest = fewest_tables_of_three_or_four(singles, pairs, trios)
        if fewest < float("inf"):
            assert (odd_sizes, len(tables)) == ([], fewest)
        else:
            assert odd_sizes in ([5], [6]) or sum(sizes) < 3


@pytest.mark.parametrize("mix", [SINGLES, MIXED, MOSTLY_SHARED])
@pytest.mark.parametrize("pupils", [*range(2, 14), 17, 24, 31, 50, 101, 299, 300])
def test_a_night_of_five_rounds(pupils, mix):
    rng = random.Random(pupils)
    for standing, met, tables in night(random_parties(pupils, mix, rng), 5, rng):
        number = table_numbers(tables)
        assert sorted(member for table in tables for member in table) == list(range(pupils))
        assert all(len({number[member] for member in party}) == 1 for party in standing)
        assert all(2 <= len(table) <= 6 for table in tables)
        assert number[standing[0][0]] == 0

        by_standing_alone = seat(standing, {})
        assert sorted(map(len, tables)) == sorted(map(len, by_standing_alone))
        assert repeats(tables, met) <= repeats(by_standing_alone, met)
        if pupils >= 50 and mix != MOSTLY_SHARED:
            assert repeats(tables, met) <= repeats(by_standing_alone, met) / 4
        home = table_numbers(by_standing_alone)
        walks = [abs(number[member] - home[member]) for member in number]
        assert max(walks) <= 8
        assert sum(walks) / pupils <= 1.5


@pytest.mark.parametrize("pupils", [16, 20, 31, 300])
def test_nobody_meets_again_even_if_the_standing_has_not_changed(pupils):
    parties = parties_of([1] * pupils)
    met = Counter(pairs_at(seat(parties, {})))
    tables = seat(parties, met)
    assert repeats(tables, met) == 0
    assert all(max(table) - min(table) < 32 for table in tables)


def test_two_pairs_who_have_met_change_places_with_singles():
    met = Counter(pairs_at([[0, 1, 2, 3]]))
    number = table_numbers(seat(parties_of([2, 2, 1, 1, 1, 1]), met))
    assert number[0] == number[1] != number[2] == number[3]


def test_meetings_with_absent_members_change_nothing():
    assert seat([[1], [2], [3]], {frozenset({1, 99}): 2}) == [[1, 2, 3]]
