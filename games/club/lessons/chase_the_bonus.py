"""Three of each face reach the bonus. The maths is planning, with differences."""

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
    highest,
    say,
)
from games.coach.chances import PAR
from games.coach.keeps import Faces
from games.common import N_, NN_
from games.engine.boxes import FACES
from games.engine.rules import FIRST_GAME

TRACK = N_("Ahead or behind?")
TARGET, BONUS = FIRST_GAME.upper_target, FIRST_GAME.upper_bonus


def ahead(alike: Faces) -> int:
    """Of three of that face."""
    return sum(alike) - PAR * alike[0]


def plan() -> Plan:
    fives, one, sixes = (5, 5, 5, 5), (1,), (6, 6, 6, 6)
    both, so_far, behind = ahead(one) + ahead(sixes), TARGET - 13, -ahead((6, 6))
    needed = -((so_far - TARGET) // 5)
    makes_up = {keep: ahead(keep) >= behind for keep in [(2, 2, 2, 2), (3, 3, 3, 3, 3), fives]}
    parts = [
        Gather(),
        Guess(
            question=say(
                "A sum of %(target)s wins a bonus of %(bonus)s. How many of each face do you need?",
                target=TARGET,
                bonus=BONUS,
            ),
            options=[2, 3, 4],
            right=TARGET // sum(FACES),
            why=say(
                "One of each makes %(sum)s, and %(par)s × %(sum)s = %(target)s.",
                sum=sum(FACES),
                par=PAR,
                target=TARGET,
            ),
            ask=say("Must it be three in every box? No: a good box can make up for a poor one."),
            minutes=4,
        ),
        Quiz(
            step=TRACK,
            dice=fives,
            question=say(
                "Three of each face keeps you on track. How many points ahead are you with these?"
            ),
            options=[1, ahead(fives), sum(fives)],
            right=ahead(fives),
            why=say(
                NN_(
                    "That is one more five than you need: %(num)s point ahead.",
                    "That is one more five than you need: %(num)s points ahead.",
                ),
                num=ahead(fives),
            ),
            minutes=3,
        ),
        Quiz(
            step=TRACK,
            question=say("You have written one 1 and four 6s. How far ahead are you?"),
            options=[ahead(one), both, ahead(sixes)],
            right=both,
            why=say(
                "Ones is %(ones)s behind, and Sixes is %(sixes)s ahead. That leaves %(both)s.",
                ones=-ahead(one),
                sixes=ahead(sixes),
                both=both,
            ),
            ask=say(
                "Where does a bad roll hurt least? In Ones: even 0 is only %(par)s behind.",
                par=PAR,
            ),
            minutes=3,
        ),
        Quiz(
            step=TRACK,
            question=say(
                "You have %(sum)s, and only Fives is empty. "
                "How many fives do you need for %(target)s?",
                sum=so_far,
                target=TARGET,
            ),
            options=[needed - 1, needed, needed + 1],
            right=needed,
            why=say(
                NN_(
                    "%(num)s point is missing. Two fives are too few, and three are enough.",
                    "%(num)s points are missing. Two fives are too few, and three are enough.",
                ),
                num=TARGET - so_far,
            ),
            minutes=3,
        ),
        Play(
            rules=FIRST_GAME,
            tip=say("After each turn, work out whether you are ahead or behind."),
            minutes=14,
            ask=say("Walk about, and ask: ahead or behind, and by how much?"),
        ),
        Closing(
            question=say(
                "Two sixes left you %(behind)s behind. Which of these puts you back on track?",
                behind=behind,
            ),
            **highest(makes_up),
            why=say(
                NN_(
                    "Five threes are two more than you need: %(num)s point.",
                    "Five threes are two more than you need: %(num)s points.",
                ),
                num=ahead((3,) * 5),
            ),
        ),
        Podium(),
    ]
    take_home = [
        TakeHome(
            say("Three of each face keeps you on track. How many points ahead are you with these?"),
            ahead((4,) * 5),
            (4,) * 5,
        ),
        TakeHome(say("You have written 0 in Twos. How many points behind are you?"), PAR * 2),
        TakeHome(
            say(
                "You have %(sum)s, and only Fours is empty. "
                "How many fours do you need for %(target)s?",
                sum=TARGET - 14,
                target=TARGET,
            ),
            -(-14 // 4),
        ),
    ]
    return Plan(parts, take_home)


LESSON = Lesson(
    N_("Chase the bonus"),
    N_("Keep track of how far ahead or behind you are, and plan by it."),
    plan,
)
