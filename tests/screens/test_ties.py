"""Those who share a place are listed in alphabetical order, whoever came first."""

import re

import pytest

from tests.support.device import play
from tests.support.history import attempt, code_in, reads, solved
from tests.support.pages import words

NAMES = ["anu", "Bert", "Šarlote", "Tõnu", "Õie", "Ärni"]


def names_in(text):
    return list(dict.fromkeys(re.findall(rf"\b(?:{'|'.join(NAMES)})\b", text)))


@pytest.fixture
def tied(new):
    """The host and code of a finished game, in which all played the same dice alike."""
    host, *guests = devices = [new() for _ in NAMES]
    code = host.create(name=NAMES[-1], dice="same")
    for guest, name in zip(guests, reversed(NAMES[:-1]), strict=True):
        guest.join(code, name)
    host.move(code, action="start")
    assert len({player["total"] for player in play(code, devices)["players"]}) == 1
    return host, code


def test_in_a_games_result_and_its_groups_tally(tied):
    host, code = tied
    assert names_in(host.get(f"/r/{code}/").text.partition('id="places"')[2]) == NAMES
    group = host.post("/groups/", {"room": code}).headers["Location"]
    assert names_in(reads(host, group).partition("All time")[2]) == NAMES


@pytest.mark.slow
def test_in_a_review(tied):
    host, code = tied
    assert names_in(words(solved(host, f"/r/{code}/games/1/review/"))) == NAMES


def test_in_a_challenge(new):
    code = code_in(new().post("/challenges/"))
    for name in reversed(NAMES):
        attempt(new(), code, name)
    results = new().get(f"/x/{code}/state.json").json()["results"]
    assert [(row["place"], row["name"]) for row in results] == [(1, name) for name in NAMES]
