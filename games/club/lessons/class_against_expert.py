"""One card for the whole class, and the vote decides. The maths is arguing a choice."""

from games.club.lessons.parts import (
    ClassCard,
    Closing,
    Gather,
    Guess,
    Lesson,
    Plan,
    Play,
    Podium,
    TakeHome,
    say,
)
from games.coach.advice import still_to_come
from games.coach.chances import Aim, chance
from games.coach.counting import die_worth
from games.common import N_, NN_
from games.engine.rules import FIRST_GAME, QUICK, rule_set

# With two throws a turn there is time to talk about each.
CARD = rule_set(f"{QUICK.id},throws=2")
STRAIGHT = Aim(QUICK, "large_straight")


def plan() -> Plan:
    ends, gap = chance(STRAIGHT, (2, 3, 4, 5), 1), chance(STRAIGHT, (1, 2, 4, 5), 1)
    counted = say("Two of the six faces will do")
    parts = [
        Gather(),
        Guess(
            question=say("We play one card together. The expert gets the same dice. Who will win?"),
            options=[say("The class"), say("The expert"), say("It will be a draw")],
            ask=say(
                NN_(
                    "The expert always picks the best average: %(num)s point on this card. "
                    "Can it still lose? Yes, by luck.",
                    "The expert always picks the best average: %(num)s points on this card. "
                    "Can it still lose? Yes, by luck.",
                ),
                num=round(still_to_come(CARD, {})),
            ),
            minutes=2,
        ),
        ClassCard(
            step=N_("The vote decides"),
            rules=CARD,
            ask=say(
                "Before each vote, hear two pupils who disagree. A reason must have a number in it."
            ),
            minutes=19,
        ),
        Play(
            rules=FIRST_GAME,
            tip=say("Now your own card. Have a reason for every choice."),
            turn_seconds=75,
            minutes=10,
        ),
        Closing(
            dice=(2, 3, 4, 5),
            question=say("Which is a good reason to keep these for a large straight?"),
            options=[say("It worked last time"), counted, say("A six is due")],
            right=counted,
            why=say(
                "A good reason counts the ways: the chance is %(ends)s, whatever came before.",
                ends=ends,
            ),
        ),
        Podium(),
    ]
    take_home = [
        TakeHome(
            say(
                "For a large straight, "
                "how many times better is 2 3 4 5 than 1 2 4 5, with one roll left?"
            ),
            int(ends / gap),
        ),
        TakeHome(
            say("You keep a 4 for Chance. What number must it beat, with one roll left?"),
            float(die_worth(1)),
        ),
        TakeHome(
            say("You chose well, and lost. Was the choice wrong?"), say("No, it was bad luck")
        ),
    ]
    return Plan(parts, take_home)


LESSON = Lesson(
    N_("The class against the expert"),
    N_("Give a reason for a choice, and listen to other reasons."),
    plan,
)
