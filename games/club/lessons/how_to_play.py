"""Staged throws together, and then a first game. The maths is counting."""

from games.club.lessons.parts import (
    Closing,
    Gather,
    Guess,
    Lesson,
    Plan,
    Play,
    Podium,
    Quiz,
    TakeHome,
    Tell,
    highest,
    in_100,
    say,
)
from games.coach.chances import Aim, chance
from games.common import N_, NN_
from games.engine.rules import FIRST_GAME

TOGETHER = N_("One turn together")
POINTS = FIRST_GAME.boxes


def fives(count: int, keep: tuple[int, ...] = (), throws: int = FIRST_GAME.throws) -> float:
    """The chance of at least so many."""
    return float(chance(Aim(FIRST_GAME, "fives", count), keep, throws))


def plan() -> Plan:
    exactly = {count: fives(count) - fives(count + 1) for count in (1, 2, 4, 5)}
    last, wrong_box, closing = (5, 5, 5, 5, 2), (1, 3, 3, 4, 6), (4, 4, 1, 4, 6)
    parts = [
        Gather(),
        Tell(
            step=N_("The rules"),
            heading=say("The most points win"),
            lines=[
                ((2, 5, 5, 3, 6), say("Roll five dice.")),
                ((5, 5), say("Keep some, and roll the rest. You have three rolls.")),
                ((5, 5, 5), say("Add up one kind of face, and write it in its box.")),
            ],
            ask=say("Who has played this at home? Tell them: each box is filled only once."),
            minutes=3,
        ),
        Guess(
            question=say("You collect fives for three rolls. How many do you most often get?"),
            **highest(exactly),
            why=say(
                NN_(
                    "Two is the commonest: %(num)s turn in 100. So three is a good turn!",
                    "Two is the commonest: %(num)s turns in 100. So three is a good turn!",
                ),
                num=in_100(exactly[2]),
            ),
            ask=say(
                NN_(
                    "Who expected more? All five come in only %(num)s turn in 100.",
                    "Who expected more? All five come in only %(num)s turns in 100.",
                ),
                num=in_100(exactly[5]),
            ),
        ),
        Quiz(
            step=TOGETHER,
            dice=(2, 5, 5, 3, 6),
            question=say("First roll. You are collecting fives. What do you keep?"),
            **highest({keep: fives(3, keep, 2) for keep in [(5,), (5, 5), (5, 5, 6)]}),
            why=say("Keep every five, and roll all the others. Here comes one more!"),
            then=(5, 5, 5, 1, 4),
            ask=say("Why not keep the 6? It gives nothing in Fives, and cannot become a five."),
        ),
        Quiz(
            step=TOGETHER,
            dice=(5, 5, 5, 1, 4),
            question=say("Second roll. Which dice do you roll again?"),
            options=[(1,), (1, 4), (5, 5, 5)],
            right=(1, 4),
            why=say("The two that are not fives. One of them lands on five."),
            then=last,
        ),
        Quiz(
            step=TOGETHER,
            dice=last,
            question=say("That was the last roll. How many points in Fives?"),
            options=[last.count(5), POINTS["fives"](last), sum(last)],
            right=POINTS["fives"](last),
            why=say(
                "Only the fives count: 5 + 5 + 5 + 5 = %(points)s.", points=POINTS["fives"](last)
            ),
            ask=say("Count in fives together, aloud."),
        ),
        Quiz(
            step=TOGETHER,
            dice=wrong_box,
            question=say("No rolls are left, and only Twos is empty. What do you write?"),
            options=[POINTS["twos"](wrong_box), 2, sum(wrong_box)],
            right=POINTS["twos"](wrong_box),
            why=say("There are no twos, so it is 0. That happens to everybody."),
        ),
        Play(
            step=N_("First game"),
            rules=FIRST_GAME,
            tip=say("Collect the face that you have most of."),
            turn_seconds=120,
            minutes=15,
            ask=say("Walk about, and ask: which face are you collecting, and is its box empty?"),
        ),
        Closing(
            dice=closing,
            question=say("How many points in Fours?"),
            options=[closing.count(4), POINTS["fours"](closing), sum(closing)],
            right=POINTS["fours"](closing),
            why=say(
                "Only the fours count: 4 + 4 + 4 = %(points)s.", points=POINTS["fours"](closing)
            ),
        ),
        Podium(),
    ]
    threes, sixes = (3, 1, 3, 3, 6), (6, 2, 2, 6, 2)
    take_home = [
        TakeHome(say("How many points in Threes?"), POINTS["threes"](threes), threes),
        TakeHome(
            say("What is the most that one box gives for these?"),
            max(FIRST_GAME.options({}, sixes).values()),
            sixes,
        ),
        TakeHome(say("What is the most that Fives can ever hold?"), POINTS["fives"]((5,) * 5)),
    ]
    return Plan(parts, take_home)


LESSON = Lesson(
    N_("How to play"), N_("Play a whole game, and count what your dice are worth."), plan
)
