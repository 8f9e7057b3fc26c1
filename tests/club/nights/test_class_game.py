"""The whole class on the same dice: its clock, its pauses and its results."""

import re

import pytest

from games.engine.record import verify
from games.models import ClassGame, LoggedMove
from tests.club.school import words
from tests.support.device import own_move
from tests.support.server import eventually

NAMES = ["Anu", "Bert", "Cärol"]


class Lesson:
    def __init__(self, night, time):
        self.night, self.time, self.rooms = night, time, {}

    def start(self, names=NAMES, **form):
        self.night.join(*names)
        self.night.start_round(dice="same", **{"pauses": "0", **form})
        self.rooms = {name: self.night.table_of(name) for name in names}

    def me(self, name):
        return self.night.phones[name].player(self.rooms[name], name)

    def choose(self, name, action="roll", **fields):
        me = self.me(name)
        move = {"action": action, "player": me["id"], "step": me["step"], **fields}
        answer = self.night.phones[name].send(self.rooms[name], **move)
        assert answer.status_code == 200, answer.text

    def all_score(self):
        for name, code in self.rooms.items():
            if move := own_move(self.night.phones[name].room(code)):
                self.night.phones[name].send(code, **move)

    def wait(self, seconds, present=None):
        """With these phones, or all, asking for their state."""
        names = self.rooms if present is None else present
        polling = [(Polling(self.night.phones[name]), self.rooms[name]) for name in names]
        for _ in range(seconds - 1):
            self.time.ticks(1, polling)
        self.time.passes(1, polling)

    @property
    def moment(self):
        return ClassGame.objects.latest("id").moment


class Polling:
    def __init__(self, phone):
        self.state = phone.room


@pytest.fixture
def lesson(night, time):
    return Lesson(night, time)


def test_its_seed_stays_shown_when_the_clock_is_put_back(lesson):
    lesson.start()
    while "over" not in lesson.moment:
        lesson.all_score()
    lesson.time.restart_server(after=-3600)
    assert lesson.night.phones["Anu"].room(lesson.rooms["Anu"])["seed"]


def test_one_table_of_standings_on_the_scale_of_any_round_and_records_that_verify(lesson):
    night = lesson.night
    night.present("Paula")
    lesson.start()
    assert night.state()["dice"] == "same"
    lesson.choose("Anu", "score", box="yahtzee")
    night.act("remove", "Cärol")
    assert night.phones["Cärol"].room(lesson.rooms.pop("Cärol"))["seed"] is None
    while "over" not in lesson.moment:
        lesson.all_score()
    assert "Totals are missing: Paula" in night.console()
    night.total("Paula", 5)
    totals = {name: lesson.me(name)["total"] for name in lesson.rooms}
    expected = [3.25, 3.25] if len({*totals.values()}) == 1 else [4, 2.5]
    assert [night.points()[n] for n in sorted(totals, key=totals.get, reverse=True)] == expected
    assert night.points()["Paula"] == 1 and night.round_is_over()
    for name, code in lesson.rooms.items():
        assert verify(night.phones[name].get(f"/r/{code}/games/1/record.json").json()).finished
    assert words(night.host.get(f"{night.page}results/")).count("Class game") == 1
    night.start_round()
    assert night.state()["dice"] == "real"  # one table, with Paula at it


def test_leaders_who_tie_are_in_alphabetical_order(lesson):
    lesson.start(["Ärni", "Õie", "Tõnu", "Šarlote", "Bert", "anu"])
    lesson.all_score()
    race = lesson.night.host.read(f"{lesson.night.page}screen/").partition('class="race"')[2]
    assert re.findall("<bdi>(.*?)</bdi>", race.partition("</ol>")[0]) == ["anu, Bert"]
    assert re.search(r'class="climbed">\+\d<', race)  # the others are counted, and none is cut


def test_a_slow_pupil_gets_the_clock_and_then_what_they_had_picked(lesson):
    lesson.start()
    lesson.wait(31)
    assert (moment := lesson.moment) != "0-1-choosing"
    lesson.night.act("go_on", moment="0-1-choosing")  # a second click, which comes too late
    assert lesson.moment == moment
    # A good first throw is scored at once, and then the second turn's clock is already running.
    while (moment := lesson.moment) != "2-1-choosing":
        lesson.night.act("go_on", moment=moment)
    lesson.choose("Anu", held=[0])
    lesson.choose("Bert", "pick", box="yahtzee")
    lesson.wait(19)
    assert lesson.moment == moment
    lesson.wait(2)
    assert lesson.me("Anu")["held"] == [0] and "yahtzee" in lesson.me("Bert")["card"]
    assert LoggedMove.objects.filter(player=lesson.me("Cärol")["id"]).last().by_stand_in


def test_a_phone_that_is_gone_is_not_waited_for(lesson):
    lesson.night.act("settings", throw_seconds=120)
    lesson.start()
    lesson.wait(31, ["Anu", "Bert"])
    for throw in (1, 2):
        assert lesson.moment == f"0-{throw}-choosing"
        lesson.choose("Anu"), lesson.choose("Bert")
        lesson.wait(1, ["Anu", "Bert"])
    assert lesson.me("Anu")["rolls_left"] == 0


@pytest.mark.parametrize("outage", ["wifi", "restart", "pause"])
def test_the_clock_runs_only_while_the_class_can_play(lesson, outage):
    lesson.start()
    lesson.choose("Anu")
    if outage == "restart":
        lesson.time.restart_server(after=300)
    elif outage == "pause":
        lesson.night.act("pause")
        lesson.wait(60)
        lesson.night.act("resume")
    else:
        lesson.wait(90, present=[])
    lesson.wait(25, ["Anu"])
    assert lesson.moment == "0-1-choosing" and lesson.me("Bert")["active"]
    lesson.wait(8, ["Anu"])
    assert lesson.moment == "0-2-choosing"


def test_the_bell_ends_it_with_equal_turns_and_a_game_with_none_counts_for_nothing(lesson):
    lesson.start(ends="1")
    lesson.all_score()
    lesson.choose("Anu", "score", box="ones" if "ones" not in lesson.me("Anu")["card"] else "twos")
    lesson.wait(61)
    assert len({len(lesson.me(name)["card"]) for name in NAMES}) == 1
    assert lesson.night.round_is_over() and sum(lesson.night.points().values()) == 7.5
    lesson.start()
    lesson.night.end_round()
    assert sum(lesson.night.points().values()) == 7.5


def test_a_latecomer_is_in_at_once_also_on_a_shared_tablet(lesson):
    lesson.start()
    lesson.all_score(), lesson.all_score()
    lesson.night.join("Late")
    lesson.night.share("Anu", "Later")
    lesson.rooms |= {"Late": lesson.night.table_of("Late"), "Later": lesson.rooms["Anu"]}
    for name in ("Late", "Later"):
        me = lesson.me(name)
        assert (len(me["card"]), me["dice"], me["active"]) == (2, lesson.me("Bert")["dice"], True)


def test_the_projector_shows_the_choices_and_the_coach_and_the_host_can_hold(lesson):
    night = lesson.night
    eventually(lambda: night.host.get("/position/").status_code == 200, 180, 0.2)
    lesson.start([*NAMES, "Dan"], pauses="1")
    assert "Get ready" in night.projector() and not lesson.me("Anu")["dice"]
    night.act("hold", held="true")
    lesson.wait(5)
    for name in NAMES:
        lesson.choose(name, held=[0] if name != "Anu" else [])
    assert "3 of 4 have chosen" in night.projector() and "What did" not in night.projector()
    assert "First roll:" not in words(night.phones["Anu"].get(f"/r/{lesson.rooms['Anu']}/"))
    lesson.choose("Dan", held=[])
    lesson.wait(40)
    shown = night.projector()
    assert "What did we keep?" in shown and "Nothing 2" in shown and "best for 4 of 4" in shown
    assert not any(name in shown for name in lesson.rooms)
    assert "First roll:" in words(night.phones["Anu"].get(f"/r/{lesson.rooms['Anu']}/"))
    assert lesson.me("Anu")["rolls_left"] == 2

    night.act("hold", held="false")
    lesson.wait(1)
    for name, box in zip(lesson.rooms, ["chance", "chance", "ones", "yahtzee"], strict=True):
        lesson.choose(name, "score", box=box)
    last = min(lesson.rooms, key=lambda name: lesson.me(name)["total"])
    assert "The race" in night.projector() and last not in night.projector()
    night.end_round()
    night.act("ask", topic="divided")
    assert "What would you do?" in night.projector()


def test_a_pupil_with_paper_gets_from_the_projector_what_a_phone_gets(lesson):
    night = lesson.night
    night.present("Paula")
    lesson.start(["Anu"], pauses="1")

    def rows():
        night.act("go_on", moment=lesson.moment)
        page = night.host.read(f"{night.page}screen/").partition('id="rows"')[2].partition("</ol>")
        return [list(map(int, r.split())) for r in re.findall(r'aria-label="([\d ]+)"', page[0])]

    for turn in range(13):
        [dice] = rows()
        for throw, held in enumerate([[turn % 5], sorted({1, 3, turn % 5})], start=2):
            assert lesson.me("Anu")["dice"] == dice
            lesson.choose("Anu", held=held)
            assert lesson.moment.endswith("choosing")  # paper takes the whole clock
            while len(shown := rows()) < throw:
                pass
            fresh = iter(shown[-1])
            dice = [face if at in held else next(fresh) for at, face in enumerate(dice)]
        assert lesson.me("Anu")["dice"] == dice
        lesson.all_score()
        rows()
        if "over" in lesson.moment:
            break
    assert turn == 12


def test_with_every_clock_run_out_a_game_takes_under_twenty_minutes(lesson):
    lesson.night.present("Paula")  # so that every throw is made, and takes its whole clock
    lesson.start(["Anu"], pauses="1")
    began = lesson.time.now
    while "over" not in lesson.moment:
        if lesson.me("Anu")["active"] and lesson.me("Anu")["rolls_left"]:
            lesson.choose("Anu")
        left = ClassGame.objects.get().due_at - lesson.time.now
        lesson.time.now += left
        lesson.me("Anu")
        lesson.time.passes()
    assert 15 * 60 < (lesson.time.now - began).total_seconds() < 20 * 60


def test_a_rehearsal_with_bots_alone_shows_every_moment(club, time):
    night = club.open_night(rehearsal="1")
    night.start_round(dice="same")
    seen = set()
    for _ in range(25):
        time.passes(3)
        seen |= {part for part in ("Roll 2", "What did", "The race") if part in night.projector()}
        assert "Go on now" in night.console()
    assert len(seen) == 3
    night.end_round()
    assert sum(night.points().values()) == pytest.approx(2.5 * 11)
