"""The seeds are fixed, so each statistic is too. The bounds are chi-squared's 0.1% points."""

from collections import Counter
from itertools import product

import pytest

from games.engine import dice
from games.engine.dice import commitment, die, table_order


def chi_squared(outcomes, kinds):
    counts = Counter(outcomes)
    assert len(counts) == kinds
    expected = counts.total() / kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_every_face_is_as_likely():
    draws = product(map(str, range(100)), range(1, 5), range(60), range(5))
    assert chi_squared((die(*draw) for draw in draws), 6) < 20.52


@pytest.mark.parametrize(
    "neighbour", [("t", 1, 0, 0), ("s", 2, 0, 0), ("s", 1, 1, 0), ("s", 1, 0, 1)]
)
def test_a_die_says_nothing_of_another_seed_player_step_or_position(neighbour):
    seed, *rest = neighbour
    pairs = ((die(f"s{n}", 1, 0, 0), die(f"{seed}{n}", *rest)) for n in range(7200))
    assert chi_squared(pairs, 36) < 66.62


def test_bytes_are_turned_into_faces_with_no_bias_at_all(monkeypatch):
    faces = Counter()
    for start in product(range(256), range(252)):
        monkeypatch.setattr(dice, "_digest", lambda *_, start=start: bytes(start))
        faces[die("s", 1, 0, 0)] += 1
    assert faces == dict.fromkeys(range(1, 7), 256 * 42)


def test_every_table_order_is_as_likely():
    orders = (tuple(table_order(str(seed), [1, 2, 3])) for seed in range(6000))
    assert chi_squared(orders, 6) < 20.52


def test_the_recipe_never_changes_or_old_records_would_stop_verifying():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert [die("abc", 7, 0, position) for position in range(5)] == [2, 6, 6, 4, 4]
    assert table_order("abc", range(1, 6)) == [3, 1, 4, 2, 5]
