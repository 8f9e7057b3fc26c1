"""Results are never rewritten by accident, and the pages that show them tell the truth."""

import re
from datetime import UTC, datetime

import pytest

from games.club.models import Night
from tests.club.school import run_clock
from tests.support.pages import words


def merge(club, duplicate, kept):
    return club.host.post(
        club.member_page(duplicate), {"action": "merge", "into": club.member_id(kept)}
    )


def test_removing_keeps_earned_points_and_erasing_asks_first_and_can_be_undone(night):
    night.club.upload("Anu\nBert\nCärol")
    night.join("Anu", "Bert", "Cärol")
    night.play_round(Anu=10, Bert=30, Cärol=20)
    earned = {"Bert": 4, "Cärol": 2.5, "Anu": 1}
    night.act("remove", "Bert")
    assert night.points() == night.club.season() == earned
    assert "Bert: take all of this pupil’s points" in night.host.read(f"{night.page}host/")
    night.act("erase", "Bert", erased="true")
    assert night.points() == night.club.season() == {"Cärol": 2.5, "Anu": 1}
    night.act("erase", "Bert")
    assert night.points() == earned


def test_a_night_whose_only_game_is_void_has_no_winner(club):
    night = club.play_night({"Anu": 20, "Bert": 10})
    night.act("void", table=night.table_id(1), void="true")
    assert [(row["place"], row["points"]) for row in night.state()["standings"]] == [(None, 0)] * 2
    assert [row[0] for row in club.host.csv(f"{night.page}results.csv")[1:]] == ["", ""]
    assert "1. Anu" not in words(club.host.get(f"{night.page}results/")) and club.season() == {}


@pytest.mark.parametrize("when", ["in the round", "after it", "once it is void"])
def test_a_pupil_who_rejoined_under_another_name_can_be_merged(night, when):
    night.join("Anu", "Boris")
    night.start_round()
    if when == "once it is void":
        night.take_turn("Boris", 5)
    night.join("Borris")
    night.phones["Borris"].do(f"{night.page}sit/")
    night.take_turn("Borris", 30)
    if when == "in the round":
        assert merge(night.club, "Borris", "Boris").status_code == 302
    night.take_turn("Anu", 6)
    night.end_round()
    if when == "once it is void":
        assert merge(night.club, "Borris", "Boris").status_code == 409
        night.act("void", table=night.table_id(1), void="true")
    if when != "in the round":
        assert merge(night.club, "Borris", "Boris").status_code == 302
    night.act("void", table=night.table_id(1), void="false")
    assert set(night.points()) == {"Anu", "Boris"} and 1 < night.points()["Boris"] <= 4


def test_a_refused_rename_or_merge_stays_on_the_members_page(club):
    club.play_night({"Anu": 20, "Bert": 10})
    renamed = club.host.post(club.member_page("Bert"), {"action": "rename", "name": "ANU"})
    for answer, cause in [(renamed, "already has that name"), (merge(club, "Bert", "Anu"), "two")]:
        assert (
            answer.status_code == 409 and cause in words(answer) and 'value="merge"' in answer.text
        )
    assert "Is “Bert” really “Anu”?" in words(renamed)


def test_a_new_key_is_announced_and_in_sight(club):
    page = club.host.get(club.host.do(f"{club.page}change/", action="replace_key")).text
    assert '<details id="key" open>' in page and "The old one no longer works" in page


def test_a_deleted_member_is_called_that(club):
    night = club.play_night({"Anu": 20, "Bert": 10})
    club.host.do(club.member_page("Bert"), action="delete")
    assert "a deleted member 10" in words(club.host.get(f"{night.page}results/"))


def test_the_season_charts_badges_are_places(club):
    club.play_night({"Anu": 20, "Bert": 20, "Cärol": 10})
    legend = re.search('(?s)class="legend".*?</ol>', club.host.read(f"{club.page}season/"))[0]
    assert re.findall(r">(\d)</i>", legend) == ["1", "1", "3"]


def test_nights_are_dated_in_the_hosts_zone_and_two_on_a_day_are_told_apart(club):
    late = datetime(2030, 6, 1, 21, 30, tzinfo=UTC)
    for form in ({"zone": "Europe/Tallinn"}, {"zone": "../nowhere"}):
        club.play_night({"Anu": 20, "Bert": 10}, **form)
    Night.objects.update(created_at=late)
    assert club.host.csv(f"{club.page}season.csv")[0][-2:] == ["2030-06-02", "2030-06-02 (2)"]
    assert "2 Jun 2030 (2) Results" in words(club.host.get(club.page))


def test_nobody_is_luckiest_on_a_night_of_bad_luck(night):
    night.join("Anu", "Bert")
    night.start_round()
    for name in ("Anu", "Bert"):
        night.take_turn(name, 7)
    night.act("end_night")
    run_clock()
    assert "Best choices" in night.awards() and "Luckiest" not in night.awards()
