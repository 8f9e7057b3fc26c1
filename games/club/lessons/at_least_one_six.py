"""Six dice do not promise a six. The maths is the chance of the opposite."""

from games.club.lessons.parts import (
    Chart,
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
    Ways,
    in_100,
    say,
)
from games.coach.counting import at_least_one, ways
from games.coach.keeps import Faces
from games.common import N_, NN_
from games.engine.rules import QUICK

OPPOSITE = N_("Count the opposite")


def has_six(faces: Faces) -> bool:
    return 6 in faces


def plan() -> Plan:
    of_six, of_three = at_least_one(6), in_100(at_least_one(3))
    with_six = ways(2, has_six)
    parts = [
        Gather(),
        Guess(
            question=say("You roll six dice. How many times in 100 is there at least one six?"),
            options=[in_100(at_least_one(1)), 50, in_100(of_six), 100],
            ask=say("Who says 100? Ask them whether six dice could all miss."),
        ),
        Experiment(
            task=say("Roll six dice. Is there a six?"),
            dice=6,
            outcomes={True: say("At least one six"), False: say("No six")},
            outcomes_of=lambda faces: [has_six(faces)],
            chances=[of_six, 1 - of_six],
            why=say(
                NN_(
                    "In %(num)s roll out of 100 there is no six. That leaves %(some)s with a six.",
                    "In %(num)s rolls out of 100 there is no six. That leaves %(some)s with a six.",
                ),
                num=in_100(1 - of_six),
                some=in_100(of_six),
            ),
            ask=say("What do the two bars add up to? All our rolls: there is no third kind."),
            minutes=6,
        ),
        Quiz(
            step=OPPOSITE,
            question=say(
                NN_(
                    "Two dice fall in %(num)s way, and %(none)s of them have no six. "
                    "How many have a six?",
                    "Two dice fall in %(num)s ways, and %(none)s of them have no six. "
                    "How many have a six?",
                ),
                num=ways(2),
                none=ways(2) - with_six,
            ),
            options=[6, with_six, with_six + 1],
            right=with_six,
            why=say(
                "All the rest: %(all)s − %(none)s = %(some)s.",
                all=ways(2),
                none=ways(2) - with_six,
                some=with_six,
            ),
            proof=Ways(has_six),
            ask=say(
                "Why is it not 6 + 6? Find the square with two sixes: it would be counted twice."
            ),
            minutes=4,
        ),
        Quiz(
            step=OPPOSITE,
            question=say("How many dice make a six certain?"),
            options=[6, 12, never := say("No number of dice")],
            right=never,
            why=say("They can always all miss. It only gets less and less likely."),
            proof=Chart(
                say("Dice rolled, and times in 100 with a six"),
                [(dice, in_100(at_least_one(dice))) for dice in (1, 3, 6, 12, 24)],
            ),
            minutes=3,
        ),
        Play(
            rules=QUICK,
            tip=say("Each die that you roll is one more try. Keep only what you need."),
            ask=say(
                "If somebody keeps a die that does not help, ask: how many tries could you have?"
            ),
        ),
        Closing(
            question=say(
                NN_(
                    "With three dice, %(num)s roll in 100 has no six. How many have a six?",
                    "With three dice, %(num)s rolls in 100 have no six. How many have a six?",
                ),
                num=100 - of_three,
            ),
            options=[of_three, 50, 100 - of_three],
            right=of_three,
            why=say(
                "All the rest: %(all)s − %(none)s = %(some)s.",
                all=100,
                none=100 - of_three,
                some=of_three,
            ),
        ),
        Podium(),
    ]
    of_five = in_100(at_least_one(5))
    take_home = [
        TakeHome(
            say("You roll one die. What is the chance that it is not a six?"), 1 - at_least_one(1)
        ),
        TakeHome(
            say(
                NN_(
                    "With five dice, %(num)s roll in 100 has no six. How many have a six?",
                    "With five dice, %(num)s rolls in 100 have no six. How many have a six?",
                ),
                num=100 - of_five,
            ),
            of_five,
        ),
        TakeHome(
            say(
                NN_(
                    "Two dice fall in %(num)s way. In how many are they different?",
                    "Two dice fall in %(num)s ways. In how many are they different?",
                ),
                num=ways(2),
            ),
            ways(2, lambda faces: faces[0] != faces[1]),
        ),
    ]
    return Plan(parts, take_home)


LESSON = Lesson(N_("At least one six"), N_("Find a chance by counting its opposite."), plan)
