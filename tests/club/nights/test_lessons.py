"""The desk's main button, and the lessons that it runs."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.club.lessons import LESSONS
from games.club.lessons.parts import Closing, Experiment, Gather, Guess, Play, Podium, Quiz
from games.club.models import Entry, Night
from games.models import ClassGame
from games.rooms.class_game.steps import PAUSES
from tests.club.school import Phone, later
from tests.support.pages import words

# A child who needs the turn timer's whole time is given the next turn at once.
SEATING_SECONDS = 90


def stored(night):
    return Night.objects.get(event__code=night.code)


def bars(night, name):
    page = night.host.read(f"{night.page}screen/")
    shown = re.search(f'(?s)<ul id="{name}".*?</ul>', page)[0]
    return [int(count) for count in re.findall(r"<b><span>(\d+)</span>", shown)]


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=map(str, LESSONS))
def test_a_lesson_has_every_part_and_fits_its_time_at_the_slowest(lesson):
    parts = lesson.plan.parts
    assert (type(parts[0]), type(parts[-2]), type(parts[-1])) == (Gather, Closing, Podium)
    assert any(isinstance(part, Guess) for part in parts) and parts[-2].right is not None
    assert len(lesson.plan.take_home) == 3 and sum(step.minutes for step in lesson.steps) <= 40
    for quiz in (part for part in parts if isinstance(part, Quiz)):
        assert all(quiz.options.count(option) == 1 for option in quiz.options)
    [game] = (part for part in parts if isinstance(part, Play))
    pauses = sum(PAUSES.values(), timedelta()).total_seconds()
    in_class = game.rules.throws * Night().throw_seconds + pauses
    turn = in_class if game.same_dice else game.turn_seconds
    assert SEATING_SECONDS + len(game.rules.boxes) * turn <= 60 * game.minutes


@pytest.mark.parametrize("lesson", ["0", "11", "four", "1.5"])
def test_there_are_ten_lessons(club, lesson):
    assert club.host.post(f"{club.page}nights/", {"lesson": lesson}).status_code == 400


def test_only_the_host_presses_and_a_second_press_is_stale(club):
    night = club.open_night(lesson=4)
    night.join("Anu")
    assert club.phones["Anu"].post(f"{night.page}next/").status_code == 403
    before = night.state()
    assert (before["lesson"], before["finished"]) == (4, False)
    night.press(step=before["step"])
    after = night.state()
    assert after["step"] == before["step"] + 1
    assert club.host.post(f"{night.page}next/", {"step": before["step"]}).status_code == 409
    assert night.state() == after


def test_a_night_with_no_lesson_seats_first_and_waits_for_the_phones(night):
    night.join("Anu", "Bert")
    night.press()
    assert night.state()["round"] == 0
    assert "Your next table: 1" in words(night.phones["Anu"].get(night.page))
    night.press(ends="20")
    playing = night.state()
    assert (playing["round"], playing["lesson"]) == (1, None) and stored(night).ends_at
    night.press(2)
    assert night.state() == playing


def test_a_plan_is_made_before_anything_is_locked(club, monkeypatch):
    night, lesson, locked = club.open_night(lesson=1), LESSONS[1], []
    night.join("Anu")

    def make():
        locked.append(connection.in_atomic_block)
        return lesson.plan

    monkeypatch.setitem(LESSONS, 1, replace(lesson, make=make))  # as after a restart
    night.press()
    assert locked == [False]


def test_it_ends_a_round_of_real_dice_and_tells_of_missing_totals_before_the_podium(club):
    night = club.open_night(lesson=1)
    night.present("Anu", "Bert")
    night.press_until("Table 1")
    night.press()
    assert not night.round_is_over()
    night.press()
    assert night.round_is_over()
    night.total("Anu", 60)
    night.press(3)
    assert not night.state()["finished"]
    assert "Show the podium without the missing totals" in night.console()
    night.total("Bert", 70)
    night.press()
    assert night.state()["finished"] and list(night.points()) == ["Bert", "Anu"]


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_runs_with_no_phone_and_no_list_and_counts_for_nothing(club, number):
    night = club.open_night(lesson=number)
    for _ in range(60):
        if night.state()["finished"]:
            break
        night.press()
        assert night.console() and night.projector()
    assert night.state()["finished"] and club.season() == {}


def test_hands_are_counted_with_the_phones_votes_and_the_answer_is_kept_back(club):
    night = club.open_night(lesson=2)
    night.join("Anu")
    night.share("Anu", "Bert")
    night.present("Paula")
    night.press()
    night.vote("Anu", 0)
    night.vote("Bert", 2)
    night.act("count", option=2, counted=4)
    for seen in (night.projector(), words(club.phones["Anu"].get(night.page))):
        assert "★" not in seen and "is only" not in seen
    assert "is only 16" in night.console() and "2 of 2 have voted" in night.console()
    night.press()
    assert bars(night, "votes") == [1, 0, 5] and "is only 16" in night.projector()
    for wrong in ({"option": 3, "counted": 1}, {"option": 0, "counted": -1}):
        answer = club.host.post(f"{night.page}change/", {"action": "count", **wrong})
        assert answer.status_code == 400


def test_throws_and_tallies_are_pooled_once_and_outlast_leaving_and_going_back(club):
    night = club.open_night(lesson=3)
    night.join("Anu", "Bert")
    night.press_until("Roll five dice")
    part = stored(night).lesson_part
    assert isinstance(part, Experiment)
    anu, path = night.entry_id("Anu"), f"{night.page}throw/"
    for number in [0, 0, *range(1, part.throws + 2)]:
        club.phones["Anu"].do(path, entry=anu, number=number)
    assert club.phones["Bert"].post(path, {"entry": anu, "number": 0}).status_code == 403
    night.act("count", option=5, counted=7)
    pooled = bars(night, "pooled")
    assert sum(pooled) == 5 * part.throws + 7
    club.phones["Anu"].do(f"{night.page}leave/")
    night.act("go_to", number=1)
    night.press(2)
    assert bars(night, "pooled") == pooled


def test_the_first_answer_to_the_closing_question_is_the_one_kept(club):
    night = club.open_night(lesson=5)
    night.join("Anu", "Bert", "Eva")
    parts = LESSONS[5].plan.parts
    right = parts[-2].right_option
    for votes in ({"Anu": right, "Bert": (right + 1) % 3}, {"Bert": right}):
        night.act("go_to", number=len(parts) - 2)
        for name, option in votes.items():
            night.vote(name, option)
        night.press()
    kept = dict(Entry.objects.values_list("member__name", "closing"))
    assert kept == {"Anu": True, "Bert": False, "Eva": None}


def test_the_class_plays_what_it_voted_for_against_the_expert(club):
    night = club.open_night(lesson=8)
    night.join("Anu")
    night.press_until("The class 0 · The expert 0")
    while "position" in (asked := stored(night).question or {}):
        option = len(asked["options"]) - 1
        night.vote("Anu", option)
        night.press(2)
        box, keep = asked["options"][option][:2]
        cards = stored(night).class_card
        assert box in cards["ours"] if box else cards["kept"] == keep or len(cards["ours"]) == 7
    assert len(cards["ours"]) == len(cards["experts"]) == 7
    assert (
        f"Total {sum(cards['ours'].values())} {sum(cards['experts'].values())}" in night.projector()
    )
    assert night.state()["round"] == 0


def test_the_game_has_the_time_until_the_bell_even_on_another_day(club):
    def minutes_of_a_game():
        night.act("go_to", number=game)
        night.press()
        left = stored(night).ends_at - timezone.now()
        night.end_round()
        return round(left.total_seconds() / 60)

    night = club.open_night(lesson=1)
    night.join("Anu", "Bert")
    game = len(LESSONS[1].plan.parts) - 3
    night.act("set_bell", ends="14")
    assert minutes_of_a_game() == 14 - 5
    night.act("adjourn")
    with later(days=7):
        night.press()
        night.join("Anu", "Bert")
        assert minutes_of_a_game() == 15 + 5


def test_a_final_on_paper_alone_is_thrown_by_the_main_button(club):
    night = club.open_night(lesson=10)
    night.present("Anu", "Bert")
    night.press_until("What will you keep?")
    before = ClassGame.objects.get().moment
    night.press()
    assert ClassGame.objects.get().moment != before


@pytest.mark.parametrize("language", ["en", "et"])
def test_only_the_teachers_page_has_the_answers(transactional_db, language):
    phone = Phone(language)
    for number in LESSONS:
        assert "★" in phone.read(f"/lessons/{number}/")
        assert "★" not in phone.read(f"/lessons/{number}/sheet/")
    assert phone.get("/lessons/11/").status_code == 404


def test_a_pupil_on_another_page_is_called_back_for_a_vote_and_for_throwing(club):
    night = club.open_night(lesson=3)
    night.join("Anu")
    called = []
    for _ in range(4):
        told = club.phones["Anu"].get(f"{night.page}follow.json").json()
        called.append(told.get("page") == night.page)
        night.press()
    assert called == [False, True, False, True]
