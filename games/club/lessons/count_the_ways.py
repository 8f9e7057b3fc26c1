"""Which faces will do, out of how many? The maths is fractions."""

from games.club.lessons.parts import (
    Closing,
    Experiment,
    Gather,
    Guess,
    Lesson,
    Plan,
    Play,
    Podium,
    TakeHome,
    Tell,
    Ways,
    highest,
    say,
)
from games.coach.chances import Aim, chance
from games.coach.counting import how_likely, ways
from games.coach.keeps import Faces
from games.common import N_, NN_
from games.engine.rules import QUICK

STRAIGHT, HOUSE = Aim(QUICK, "large_straight"), Aim(QUICK, "full_house")
OPEN_ENDS, GAP = (2, 3, 4, 5), (1, 2, 4, 5)


def works(tries: Faces) -> bool:
    return any(STRAIGHT.is_met((*OPEN_ENDS, face)) for face in tries)


def plan() -> Plan:
    once, twice = chance(STRAIGHT, OPEN_ENDS, 1), how_likely(2, works)
    in_gap = chance(STRAIGHT, GAP, 1)
    parts = [
        Gather(),
        Tell(
            step=N_("New boxes"),
            heading=say("Today’s card has new boxes"),
            lines=[
                (
                    (2, 3, 4, 5, 6),
                    say(
                        NN_(
                            "Large straight: five in a row, %(num)s point.",
                            "Large straight: five in a row, %(num)s points.",
                        ),
                        num=QUICK.fixed_points("large_straight"),
                    ),
                ),
                (
                    (1, 2, 3, 4),
                    say(
                        NN_(
                            "Small straight: four in a row, %(num)s point.",
                            "Small straight: four in a row, %(num)s points.",
                        ),
                        num=QUICK.fixed_points("small_straight"),
                    ),
                ),
                (
                    (6, 6, 6, 2, 2),
                    say(
                        NN_(
                            "Full house: three and two, %(num)s point.",
                            "Full house: three and two, %(num)s points.",
                        ),
                        num=QUICK.fixed_points("full_house"),
                    ),
                ),
                ((4, 4, 4), say("Three or four alike: add up all five dice.")),
            ],
            ask=say(
                "Tell them too: five alike give %(points)s, and Chance adds up any dice.",
                points=QUICK.fixed_points("yahtzee"),
            ),
            minutes=3,
        ),
        Guess(
            dice=(2, 3, 4, 5, 5),
            question=say("You want a large straight. What do you keep?"),
            **highest({keep: chance(STRAIGHT, keep, 2) for keep in [(5, 5), OPEN_ENDS, (3, 4, 5)]}),
            why=say("Then a 1 or a 6 will do. That is 2 of the 6 faces, or %(once)s.", once=once),
            ask=say(
                "Would 1 2 3 4 be just as good? No: only a 5 will do, which is %(gap)s.", gap=in_gap
            ),
            minutes=4,
        ),
        Experiment(
            kept=OPEN_ENDS,
            task=say("You have two tries with the last die. Do you get a 1 or a 6?"),
            dice=2,
            outcomes={True: say("Got it"), False: say("Missed")},
            outcomes_of=lambda tries: [works(tries)],
            chances=[twice, 1 - twice],
            why=say(
                NN_(
                    "Two tries can fall in %(num)s way, and %(good)s of them work. "
                    "That is %(twice)s.",
                    "Two tries can fall in %(num)s ways, and %(good)s of them work. "
                    "That is %(twice)s.",
                ),
                num=ways(2),
                good=ways(2, works),
                twice=twice,
            ),
            proof=Ways(works),
            ask=say(
                "Is that more or less than half? A little more: half of %(all)s is %(half)s.",
                all=ways(2),
                half=ways(2) // 2,
            ),
        ),
        Play(
            rules=QUICK,
            tip=say("Before you roll, count the faces that will do."),
            minutes=14,
            ask=say("Walk about, and ask: which faces do you need? How many is that, out of six?"),
        ),
        Closing(
            dice=GAP,
            question=say(
                "You keep these, and roll one die once. What is the chance of a large straight?"
            ),
            options=[in_gap, 2 * in_gap, 3 * in_gap],
            right=in_gap,
            why=say("Only a 3 will do: one of the six faces."),
        ),
        Podium(),
    ]
    pairs, ends = (2, 2, 5, 5), (3, 4, 5, 6)
    take_home = [
        TakeHome(
            say("You roll the fifth die once. What is the chance of a full house?"),
            chance(HOUSE, pairs, 1),
            pairs,
        ),
        TakeHome(
            say("You roll the fifth die once. What is the chance of a large straight?"),
            chance(STRAIGHT, ends, 1),
            ends,
        ),
        TakeHome(
            say("In how many ways can two dice add up to 7?"),
            ways(2, lambda faces: sum(faces) == 7),
        ),
    ]
    return Plan(parts, take_home)


LESSON = Lesson(N_("Count the ways"), N_("Find a chance by counting the faces that will do."), plan)
