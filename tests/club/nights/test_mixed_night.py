"""24 pupils on a real server: eight phones, one tablet, and the rest on paper."""

import random
from collections import Counter

import pytest

from tests.support.device import play
from tests.support.nights import Night


def test_two_rounds_with_a_restart_and_a_corrected_total(own_server):
    night, rng, games = Night(own_server.url), random.Random(1), []
    for number in range(8):
        night.join(f"Phone {number}")
    night.join("Tablet 0", "Tablet 1")
    for number in range(14):
        night.do("present/", name=f"Paper {number}")

    for round in (1, 2):
        night.do("rounds/")
        for number, table in enumerate(night.state()["tables"]):
            state = night.host.state(table["room"])
            names = [player["name"] for player in state["players"]]
            if state["dice"] == "real":
                assert all(name.startswith("Paper") for name in names)
                games.append({name: rng.randrange(120, 300, 20) for name in names})
                for name, total in games[-1].items():
                    night.do("totals/", name=name, total=total)
            else:
                state = play(table["room"], list({night.phones[name] for name in names}))
                games.append({player["name"]: player["total"] for player in state["players"]})
            if (round, number) == (1, 3):
                own_server.restart()
        assert all(table["finished"] for table in night.state()["tables"])
    loser = min(games[-1], key=games[-1].get)
    games[-1][loser] = 399
    night.do("totals/", name=loser, total=399)

    counted = Counter()
    for totals in games:
        for name, total in totals.items():
            others = [other for rival, other in totals.items() if rival != name]
            beaten = sum((total > other) + (total == other) / 2 for other in others)
            counted[name] += 1 + 3 * beaten / len(others)
    standings = night.state()["standings"]
    assert len(counted) == 24
    assert {row["name"]: row["points"] for row in standings} == pytest.approx(dict(counted))
