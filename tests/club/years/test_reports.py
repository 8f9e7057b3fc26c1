"""The pupils' pages, the class's page, their figures, and the good thing on a pupil's phone."""

import re

import pytest
from django.utils import timezone

from games.club.models import Entry, Member, Night
from games.club.reports import Report, Share
from games.coach import tables
from games.coach.ideas import IDEAS
from games.common.codes import new_code
from games.models import Game, IdeaCount, Player, Room
from tests.club.school import Phone, later, run_clock, words
from tests.support.server import eventually


def ready(phone, path, **query):
    eventually(lambda: phone.get(path, **query).status_code != 202, seconds=180, every=0.2)
    return phone.get(path, **query)


def figures(club):
    header, *rows = club.host.csv(f"{club.page}progress.csv")
    return {row[0]: dict(zip(header[1:], map(int, row[1:]), strict=True)) for row in rows}


def lesson(club, *names, **counts):
    """One on paper. The first pupil is then given a game with these chances, and so many taken."""
    night = club.open_night()
    night.present(*names)
    night.act("end_night")
    person, event = Member.objects.get(name=names[0]).person, Night.objects.latest("id").event
    room = Room.objects.create(code=new_code(), event=event)
    game = room.games.create(number=1, finished_at=timezone.now())
    own = {"person": person, "player": game.players.create(seat=1, person=person), "event": event}
    for idea, (chances, taken) in counts.items():
        IdeaCount.objects.create(idea=idea, chances=chances, taken=taken, at=timezone.now(), **own)


def test_at_first_and_lately_are_three_lessons_each_and_the_file_has_all(club):
    for taken in range(1, 9):
        lesson(club, "Liis", alike=(10, taken))
    lesson(club, "Liis")
    assert "alike 6 of 30 21 of 30" in words(club.host.get(f"{club.page}reports/"))
    assert figures(club)["Liis"]["alike_taken"] == 36


def test_the_figures_come_from_the_games_and_count_paper_but_no_rehearsal(club):
    club.upload("Anu\nBert\nEva\nIdle\nSlip")
    club.open_night(rehearsal="1").join("Eva")
    night = club.open_night()
    night.join("Anu", "Idle")
    night.start_round()
    night.take_turn("Anu", 8, box="sixes")  # from 1 1 2 2 2, with two throws left
    night.end_round()
    night.tick_page()("Bert", "Slip")
    night.tick_page()("Bert")
    ready(club.host, f"{club.page}progress/")
    found = figures(club)
    assert list(found["Anu"])[1:] == [f"{i}_{w}" for i in IDEAS for w in ("chances", "taken")]
    attended = {name: row.pop("attended") for name, row in found.items()}
    assert attended == {"Anu": 1, "Bert": 1, "Eva": 0, "Idle": 1, "Slip": 0}
    assert found["Anu"]["alike_chances"] == sum(found["Anu"].values()) == 1
    assert not any(found["Idle"].values())


def test_homework_counts_too_and_only_in_its_year(club):
    club.upload("Liis")
    Phone().do(f"/x/{club.set_homework()}/play/", name="Liis")
    seat, now = Player.objects.get(), timezone.now()
    Game.objects.update(finished_at=now)
    counts = {"idea": "alike", "chances": 7, "taken": 6}
    IdeaCount.objects.create(person=seat.person, player=seat, at=now, **counts)
    assert "alike 6 of 7" in words(club.host.get(f"{club.page}reports/"))
    assert figures(club)["Liis"]["alike_taken"] == 6
    club.host.do(f"{club.page}new-year/", closed=0, up_to=0)
    assert "6 of 7" not in words(club.host.get(f"{club.page}reports/"))
    assert figures(club)["Liis"]["alike_taken"] == 0


def test_a_pupils_page_has_their_own_figures_and_no_classmate(club):
    lesson(club, "Liis", "Ott", straight=(9, 2))
    lesson(club, "Ott", "Late")
    lesson(club, "Liis", "Late", straight=(12, 10), zero=(9, 3), free=(4, 0))
    Entry.objects.filter(member__name="Liis").update(closing=True)
    club.set_homework()
    page = words(club.host.get(f"{club.page}reports/", member=club.member_id("Liis")))
    assert "Ott" not in page and "2 of 3 Lessons" in page and "questions right 2 of 2" in page
    assert "Liis is getting better at “Count the ways to a straight”" in page
    assert "Next to practise: “Put a bad roll where it is cheap”" in page
    assert "★ Count the ways to a straight 2 of 9 10 of 12" in page
    assert "roll for free too few to tell" in page and "Homework done –" in page
    with later(days=9):
        whole = club.host.get(f"{club.page}reports/")
    assert whole.text.count('class="paper report"') == 3 and "done 0 of 1" in words(whole)
    assert re.search(r"Late .*? 2 of 2 Lessons Late comes to the club: 2 lessons", words(whole))
    assert figures(club)["Liis"]["straight_chances"] == 21
    assert club.host.get(f"{club.page}reports/", member="0").status_code == 404


@pytest.mark.parametrize(
    ("occasions", "said"),
    [
        ([], ("came", "too_few")),
        ([(4, 0), (20, 12)], ("came", "practise")),  # too few at first to have got better
        ([(10, 5), (10, 6)], ("came", "practise")),
        ([(10, 5), (10, 7)], ("better", "practise")),
        ([(10, 10), (10, 8)], ("good", "all_good")),
        ([(10, 0), *[(10, 9)] * 3, *[(10, 9)] * 3], ("better", "all_good")),
        ([(4, 4)], ("came", "too_few")),
    ],
)
def test_the_sentences_say_only_what_the_figures_bear_out(occasions, said):
    rows = [[chances] * len(IDEAS) + [taken] * len(IDEAS) for chances, taken in occasions]
    report = Report(None, frozenset(), Share(1, 1), Share(1, 3), rows)
    assert (report.so_far.kind, report.to_come.kind) == said


def test_one_click_puts_the_classs_weakest_idea_to_the_vote(club):
    lesson(club, "Liis", "Ott", alike=(20, 15), zero=(10, 3), free=(4, 0))
    page = club.host.read(f"{club.page}progress/")
    assert re.findall(r'name="idea" value="(\w+)"', page) == ["zero"]
    eventually(lambda: tables.prepare("classic") == 1, seconds=180)
    for position in IDEAS["zero"].practice[:2]:
        desk = club.host.do(f"{club.page}progress/vote/", idea="zero")
        night = Night.objects.get(state="open")
        assert (desk, night.showing) == (f"/n/{night.code}/host/", "vote")
        assert night.question["position"] == position.query
    assert club.host.post(f"{club.page}progress/vote/", {"idea": "x"}).status_code == 400


def praise(night, name):
    return words(ready(night.phones[name], f"{night.page}praise/"))


def test_everybody_is_told_one_true_thing(club):
    club.play_night({"Anu": 10, "Last": 25})
    night = club.open_night()
    night.join("Anu", "Last", "Lucky", "Idle")
    night.share("Last", "Zero")
    night.start_round()
    for name, score in {"Anu": 12, "Last": 7}.items():
        night.take_turn(name, score)
    night.take_turn("Lucky", 30, box="yahtzee")
    night.take_turn("Zero", 30, box="ones")
    night.end_round()  # a bot plays Idle's turn
    night.join("Late")
    night.act("end_night")
    run_clock()
    assert "personal best: 12! Your old one was 10" in praise(night, "Anu")
    assert re.search("Last ?: You scored 7 in one turn.*Zero ?: You came", praise(night, "Last"))
    assert "“Yahtzee”, and scored 50" in praise(night, "Lucky")
    assert all("You came" in praise(night, name) for name in ("Idle", "Late"))
    assert words(Phone().get(f"{night.page}praise/")) == ""
    night.act("erase", "Anu", erased="true")
    assert "You came" in praise(night, "Anu")


def test_real_dice_are_praised_too(night):
    night.join("Anu", "Bert")
    night.start_round(dice="real")
    night.total("Anu", 143)
    night.total("Bert", 200)
    night.act("end_night")
    assert "You scored 143 with real dice" in praise(night, "Anu")


def test_a_closing_question_is_praised_and_good_choices_before_it(playing):
    playing.take_turn("Anu", 7)
    playing.act("end_night")
    run_clock()
    Entry.objects.filter(member__name="Anu").update(closing=True)
    assert "closing question right" in praise(playing, "Anu")
    seat = Player.objects.get(name="Anu")
    counts = {"person": seat.person, "player": seat, "at": timezone.now()}
    IdeaCount.objects.create(idea="zero", chances=9, taken=5, **counts)
    IdeaCount.objects.create(idea="bonus", chances=4, taken=3, **counts)
    assert "“Chase the bonus”: you chose well 3 times out of 4" in praise(playing, "Anu")
