"""Everybody throws, and the class's chart grows. The maths is frequency and large numbers."""

from games.club.lessons.parts import (
    Closing,
    Experiment,
    Gather,
    Guess,
    Lesson,
    Plan,
    Play,
    Podium,
    Quiz,
    TakeHome,
    in_100,
    say,
)
from games.coach.counting import at_least_one
from games.common import N_, NN_
from games.engine.boxes import FACES
from games.engine.rules import FIRST_GAME

TALK = N_("Talk it over")


def plan() -> Plan:
    each = at_least_one(1)
    too_early, as_ever = say("It is too early to tell"), say("Just as likely as ever")
    parts = [
        Gather(),
        Guess(
            question=say("We all roll many times. Which face will come least often?"),
            options=[(1,), (6,), say("All about the same")],
            ask=say(
                "Why does a six feel rare? We wait for it, so we notice when it does not come."
            ),
        ),
        Experiment(
            task=say("Roll five dice, and count each face."),
            dice=5,
            outcomes={face: (face,) for face in FACES},
            outcomes_of=lambda faces: faces,
            chances=[each] * len(FACES),
            why=say(
                "Each face has the chance %(each)s. The more we roll, the more even the bars look.",
                each=each,
            ),
            ask=say("Whose own rolls look uneven? Nearly everybody’s: a few rolls tell little."),
            minutes=8,
        ),
        Quiz(
            step=TALK,
            question=say("You roll a die six times, and get no six. Is the die unfair?"),
            options=[say("Yes"), too_early],
            right=too_early,
            why=say(
                NN_(
                    "A fair die does that %(num)s time in 100.",
                    "A fair die does that %(num)s times in 100.",
                ),
                num=in_100(1 - at_least_one(6)),
            ),
            ask=say("How could you find out? Roll it hundreds of times, as we just did."),
            minutes=3,
        ),
        Quiz(
            step=TALK,
            dice=(6, 6, 6),
            question=say("Three sixes in a row! How likely is a six on the next roll?"),
            options=[say("Less likely"), as_ever, say("More likely")],
            right=as_ever,
            why=say("A die has no memory. The chance is still %(each)s.", each=each),
            minutes=3,
        ),
        Play(
            rules=FIRST_GAME,
            tip=say("Every face is as easy to get. Collect the one that you have most of."),
            ask=say("Listen for “I never get sixes”, and point to the class’s chart."),
        ),
        Closing(
            question=say("A fair die is rolled 600 times. About how many sixes do you get?"),
            options=[6, int(600 * each), 300],
            right=int(600 * each),
            why=say(
                "About one roll in six: 600 ÷ 6 = %(sixes)s. Seldom exactly that.",
                sixes=int(600 * each),
            ),
        ),
        Podium(),
    ]
    take_home = [
        TakeHome(
            say("A fair die is rolled 60 times. About how many twos do you get?"), int(60 * each)
        ),
        TakeHome(say("And about how many even numbers?"), int(60 * 3 * each)),
        TakeHome(say("No six has come for ten rolls. What is the chance of one now?"), each),
    ]
    return Plan(parts, take_home)


LESSON = Lesson(
    N_("Is the die fair?"), N_("See that a few rolls are uneven, and many rolls even out."), plan
)
