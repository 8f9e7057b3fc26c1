"""When a table with no host lets the bot play for a pupil, and when it waits."""

import pytest

from games.models import Player
from tests.club.school import Club
from tests.support.local import Time, local_device


class Lesson:
    def __init__(self, time):
        self.time, self.teacher = time, local_device()
        club = self.teacher.post("/clubs/", {"name": "7a"}).headers["Location"]
        self.night = self.teacher.post(f"{club}nights/").headers["Location"].removesuffix("host/")
        self.pupils = {name: local_device() for name in ("Anu", "Bert", "Cärol")}
        for name, pupil in self.pupils.items():
            pupil.post(f"{self.night}join/", {"name": name})
        time.passes(120)
        self.teacher.post(f"{self.night}rounds/")
        self.table = self.teacher.get(f"{self.night}state.json").json()["tables"][0]["room"]

    def stood_in_after(self, seconds, *at_table):
        self.time.passes(seconds, [(self.pupils[name], self.table) for name in at_table])
        return set(Player.objects.exclude(stand_in="").values_list("name", flat=True))

    def act(self, action):
        assert self.teacher.post(f"{self.night}change/", {"action": action}).is_redirect


@pytest.fixture
def lesson(transactional_db, monkeypatch):
    return Lesson(Time(monkeypatch))


def test_a_slow_phone_has_time_to_reach_a_new_table(lesson):
    assert lesson.stood_in_after(45, "Anu") == set()
    assert lesson.stood_in_after(25, "Anu", "Bert") == {"Cärol"}
    assert lesson.stood_in_after(5, "Anu", "Bert", "Cärol") == set()


def test_polling_the_night_counts_as_being_at_it(lesson):
    for _ in range(4):
        lesson.pupils["Bert"].get(f"{lesson.night}state.json")
        stood_in = lesson.stood_in_after(30, "Anu")
    assert stood_in == {"Cärol"}


def test_the_first_phone_back_after_the_wifi_failed_waits_for_the_others(lesson):
    lesson.stood_in_after(5, *lesson.pupils)
    lesson.stood_in_after(300)
    assert lesson.stood_in_after(45, "Anu") == set()


def test_phones_put_away_during_a_pause_have_time_to_come_back(lesson):
    lesson.act("pause")
    assert lesson.stood_in_after(120, "Anu") == set()
    lesson.act("resume")
    assert lesson.stood_in_after(45, "Anu") == set()
    assert lesson.stood_in_after(15, "Anu") == {"Bert", "Cärol"}


def test_a_stranger_cannot_leave(lesson):
    assert local_device().post(f"{lesson.night}leave/").status_code == 409


@pytest.fixture
def two_tables(transactional_db, monkeypatch):
    """A tablet with three pupils at one table, and three phones at the other."""
    time, night = Time(monkeypatch), Club().open_night()
    night.join(*"ADEF")
    night.share("A", "B", "C")
    night.start_round()

    def stood_in_after(seconds, *names, at=None):
        for _ in range(seconds // 5):
            night.state()  # the console is always open
            for name in names:
                night.phones[name].room(at or night.table_of(name))
            time.passes(5)
        return set(Player.objects.exclude(stand_in="").values_list("name", flat=True))

    return night, stood_in_after


def test_a_table_that_is_all_on_one_dead_tablet_gets_stand_ins(two_tables):
    _, stood_in_after = two_tables
    assert stood_in_after(120) == set()  # the wifi, for all that the server knows
    assert stood_in_after(45, *"DEF") == set()
    assert stood_in_after(25, *"DEF") == set("ABC")


def test_a_seat_that_its_device_neglects_for_another_table_gets_a_stand_in(two_tables):
    night, stood_in_after = two_tables
    own_table = night.table_of("D")
    night.phones["D"].do(f"{night.page}join/", name="A", another="1")
    night.answer("approve", "A")
    for _ in range(14):
        night.phones["B"].room(night.table_of("B"))
        stood_in = stood_in_after(5, *"DEF", at=own_table)
    assert stood_in == {"A"}
