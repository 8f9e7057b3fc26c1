import pytest

from tests.club.school import Club


@pytest.fixture
def club(transactional_db):
    return Club()


@pytest.fixture
def night(club):
    return club.open_night()


@pytest.fixture
def playing(night):
    """A night whose first round has begun, with Anu, Bert and Cärol at its one table."""
    night.join("Anu", "Bert", "Cärol")
    night.start_round()
    return night
