"""A question for the class, with no game."""

import re
from fractions import Fraction

import pytest

from games.club.models import Night
from games.club.nights import votes
from games.club.nights.starters import STARTERS
from games.common import labels
from games.engine.rules import CLASSIC
from tests.club.school import words
from tests.support.server import eventually

# What each lesson claims: the best keeps, and their chance.
BEST = {
    "two-ends": ({"2345"}, Fraction(5, 9)),
    "gap": ({"1245"}, Fraction(11, 36)),
    "either-end": ({"1345", "3456"}, Fraction(1, 6)),
    "triple": ({"3335"}, Fraction(1, 6)),
    "two-pairs": ({"2255"}, Fraction(5, 9)),
    "so-close": ({"6666"}, Fraction(11, 36)),
    "hard-sixes": ({"11", "66"}, Fraction(113, 3888)),
    "from-nothing": ({"", "6"}, Fraction(221, 17496)),
    "more-tries": ({"123"}, Fraction(11, 36)),
    "bonus": ({"44"}, 1 - Fraction(5, 6) ** 6),
}


def test_ten_starters_say_what_is_true_and_their_tries_come_near_it(night):
    assert STARTERS.keys() == BEST.keys()
    for topic, (keeps, chance) in BEST.items():
        night.act("ask", topic=topic)
        asked = votes.question(Night.objects.get())
        best = {"".join(map(str, o.keep)): asked.chance(o.keep) for o in asked.options if o.is_best}
        assert best == dict.fromkeys(keeps, chance) and asked.lesson
        for option in asked.options:
            assert option.averages[-1] == pytest.approx(100 * asked.chance(option.keep), abs=9)


def test_starters_go_by_the_nights_rules(night):
    night.act("settings", rules="yatzy")
    night.act("ask", topic="two-ends")
    night.act("show", showing="answer")
    assert "11 in 36" in night.projector() and "A 1 or a 6" not in night.projector()
    night.act("settings", rules="classic,card=upper")
    assert "large straight" not in night.console() and "three fours" in night.console()


def ask(night, typed):
    eventually(lambda: night.host.get("/position/").status_code == 200, 180, 0.2)
    night.act("ask", typed=typed)
    return votes.question(Night.objects.get())


@pytest.mark.parametrize(
    ("typed", "box"), [("2 3 4 5 6", "large_straight"), ("6 6 6 6 6", "yahtzee")]
)
def test_scoring_is_a_choice_too(night, typed, box):
    night.join("Anu")
    assert [option.box for option in ask(night, typed).options if option.is_best] == [box]
    ballot = words(night.phones["Anu"].get(night.page))
    assert "2 rolls left" in ballot and re.search("score [45]0 in", ballot)


def test_the_answer_explains_the_classs_mistake_and_says_what_is_right_too(night):
    night.join("Anu")
    options = ask(night, "http://x/position/?dice=23356&left=0&twos=6&threes=9&chance=21").options
    wrong = min(options, key=lambda option: option.exact)
    form = {"entry": night.entry_id("Anu"), "option": options.index(wrong)}
    night.phones["Anu"].post(f"{night.page}vote/", form)
    night.act("show", showing="answer")
    label = labels.box_label("classic", wrong.box)
    assert f"Put a zero in “Ones”, and leave “{label}” empty." in night.projector()
    assert "just as right: put the zero in “Four of a kind”" in night.projector()


def test_a_position_with_only_chance_open_can_be_asked(night):
    filled = "&".join(f"{box}=0" for box in CLASSIC.boxes if box != "chance")
    options = ask(night, f"http://x/position/?dice=12356&{filled}").options
    assert [(option.keep, option.exact) for option in options if option.is_best] == [
        ((5, 6), 23.75)
    ]


@pytest.mark.parametrize("typed", ["11236", "22334", "12456", "33356", "14466"])
def test_the_star_is_on_the_longest_bar_and_the_tries_come_near_it(night, typed):
    asked = ask(night, typed)
    assert max(asked.options, key=lambda option: option.exact).is_best
    for option in asked.options:
        assert option.averages[-1] == pytest.approx(option.exact, abs=3)


def test_a_pupil_who_reads_a_review_is_called_to_the_vote(night):
    night.join("Anu", "Bert")
    night.play_round(Anu=10, Bert=20)
    phone, path = night.phones["Anu"], f"/r/{night.rooms()[0]}/follow.json"
    assert phone.client.get(path, follow=True).json() == {"game": None}
    night.act("ask", topic="gap")
    assert phone.client.get(path, follow=True).json()["page"] == night.page


def test_the_class_votes_unseen_and_then_sees_the_answer_and_the_tries(night):
    night.join("Anu", "Bert")
    night.share("Bert", "Cärol")
    night.act("ask", topic="two-ends")

    def vote(by, name, option):
        form = {"entry": night.entry_id(name), "option": option}
        return night.phones[by].post(f"{night.page}vote/", form).status_code

    assert [vote("Anu", "Anu", 0), vote("Anu", "Anu", 2), vote("Bert", "Cärol", 2)] == [302] * 3
    assert [vote("Anu", "Bert", 0), vote("Bert", "Bert", 3)] == [403, 409]
    assert "2 have voted" in night.projector()
    assert "★" not in night.projector() + words(night.phones["Anu"].get(night.page))
    night.act("show", showing="answer")
    assert "0 0 2 ★" in night.projector() and "5 in 9" in night.projector()
    assert vote("Bert", "Bert", 2) == 409
    night.act("show", showing="trials")
    assert re.search(r"Tries: 1000 .* ★ → 55.6", night.projector())
    night.start_round()
    assert "Table 1" in night.projector()


@pytest.mark.parametrize(
    ("typed", "status"),
    [("2 3 4 5 5", 302), ("http://x/position/?dice=11366&left=1&ones=2", 302), ("2 3", 400)],
)
def test_any_position_can_be_asked(night, typed, status):
    eventually(lambda: night.host.get("/position/").status_code == 200, 180, 0.2)
    answer = night.host.post(f"{night.page}change/", {"action": "ask", "typed": typed})
    assert answer.status_code == status
    for showing in ("vote", "answer", "trials"):
        night.act("show", showing=showing)
        assert night.host.get(f"{night.page}screen/").status_code == 200
