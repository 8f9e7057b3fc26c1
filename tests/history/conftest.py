"""Devices that are friends already."""

import pytest

from tests.history.ways import SHORT
from tests.support.device import play


@pytest.fixture
def friends(table):
    """P0, P1 and P2, who have played a game and seen its end."""
    room = table(3, rules=SHORT, pace="together")
    play(room.code, room.devices)
    for device in room.devices:
        device.get(f"/r/{room.code}/games/1/story/")
    return room.devices


@pytest.fixture
def two(table):
    room = table(2, rules=SHORT, pace="together", over_days="true")
    play(room.code, room.devices)
    return room
