"""Keep a die if it beats what a new throw gives. The maths is averages."""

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
    highest,
    say,
)
from games.coach.counting import at_least_one, die_worth
from games.coach.keeps import DICE, Faces
from games.common import N_
from games.engine.boxes import FACES
from games.engine.rules import QUICK

DECIDE = N_("Keep it, or roll it?")


def worth(keep: Faces, throws: int) -> float:
    """The five dice's sum, on average."""
    return float(sum(keep) + (DICE - len(keep)) * die_worth(throws))


def plan() -> Plan:
    once, twice = float(die_worth(1)), float(die_worth(2))
    keep_it, throw_it = say("Keep it"), say("Roll it again")
    parts = [
        Gather(),
        Guess(
            question=say(
                "We all roll many dice, and share the dots out evenly. How many does each die get?"
            ),
            options=[3, once, 4],
            ask=say("Can a die show %(once)s? No, but an average can.", once=once),
        ),
        Experiment(
            task=say("Roll five dice, and count each face."),
            dice=5,
            outcomes={face: (face,) for face in FACES},
            outcomes_of=lambda faces: faces,
            chances=[at_least_one(1)] * len(FACES),
            shows_average=True,
            why=say(
                "The six faces add up to %(sum)s, "
                "and %(sum)s ÷ 6 = %(once)s. That is what a roll is worth.",
                sum=sum(FACES),
                once=once,
            ),
            ask=say("Watch the average. When did it jump about, and when did it settle?"),
            minutes=6,
        ),
        Quiz(
            step=DECIDE,
            dice=(3,),
            question=say(
                "You want a high sum, and one roll is left. What do you do with this die?"
            ),
            options=[keep_it, throw_it],
            right=throw_it if once > 3 else keep_it,
            why=say("A new roll is worth %(once)s, which is more than 3.", once=once),
            ask=say("What if a 1 comes? It was still the right choice, with bad luck."),
            minutes=3,
        ),
        Quiz(
            step=DECIDE,
            dice=(4,),
            question=say("Now two rolls are left. What do you do with this die?"),
            options=[keep_it, throw_it],
            right=throw_it if twice > 4 else keep_it,
            why=say(
                "A low roll can be rolled once more, so two rolls are worth %(twice)s.",
                twice=twice,
            ),
            ask=say("And with only one roll left? Keep it: 4 is more than %(once)s.", once=once),
            minutes=3,
        ),
        Play(
            rules=QUICK,
            tip=say("For Chance, keep a die only if it beats what a new roll is worth."),
            ask=say("Walk about, and ask: is that die above or below %(once)s?", once=once),
        ),
        Closing(
            dice=(1, 3, 4, 6, 6),
            question=say("Only Chance is empty, and one roll is left. What do you keep?"),
            **highest({keep: worth(keep, 1) for keep in [(6, 6), (4, 6, 6), (3, 4, 6, 6)]}),
            why=say("Keep every die that is above %(once)s.", once=once),
        ),
        Podium(),
    ]
    thrown = (2, 6, 5, 1, 6)
    take_home = [
        TakeHome(say("What is the average of these dice?"), sum(thrown) / len(thrown), thrown),
        TakeHome(say("Two dice are rolled. What is their sum, on average?"), 2 * once),
        TakeHome(
            say("You keep these, and roll the other three once. What is the sum, on average?"),
            worth((5, 6), 1),
            (5, 6),
        ),
    ]
    return Plan(parts, take_home)


LESSON = Lesson(
    N_("What is a roll worth?"), N_("Use an average to decide whether to roll again."), plan
)
