"""A step keeps every other room waiting, so what it can do for all pupils at once, it does once."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import ClassGame, Room
from games.rooms.class_game import steps
from games.state import loading, packing, store

NAMES = ["Anu", "Bert", "Cärol", "Dora"]


@pytest.fixture
def rooms(night):
    night.join(*NAMES)
    night.start_round(dice="same", pauses="0")
    if not ClassGame.objects.get().throws:
        step()
    return [night.table_of(name) for name in NAMES]


def step():
    """As when the time is up. Gives the statements that it took."""
    with CaptureQueriesContext(connection) as made, steps.changing(ClassGame.objects.get().id) as g:
        steps.go_on(g)
    return [query["sql"] for query in made]


def test_all_whose_time_ran_out_are_told_at_once_and_only_of_the_last_time(night, rooms):
    step()
    known = store.current(rooms[0])
    assert sum('"games_notice"' in sql for sql in step()) == 3
    for name, code in zip(NAMES, rooms, strict=True):
        [told] = loading.read(code).room.notices
        assert store.cached(code).room.notices == [told]
        assert night.phones[name].read(f"/r/{code}/").count("Time ran out, so") == 1

    move = packing.pack(store.current(rooms[0]))
    store.remember(known)  # as another process does, which must now read the new notice
    assert packing.unpack(rooms[0], move) is None


def test_rooms_are_read_together_when_none_is_cached_and_at_the_end(rooms):
    store.outdate(Room.objects.all())
    ClassGame.objects.update(closes_at=timezone.now())
    assert sum('FROM "games_claim"' in sql for sql in step()) == 2
    for code in rooms:
        told, stored = store.cached(code), loading.read(code)
        assert told.game.finished and told.room.arranged == told.version == stored.version
        assert told.game == stored.game
        for part in ("seats", "wins", "notices"):
            assert getattr(told.room, part) == getattr(stored.room, part)
