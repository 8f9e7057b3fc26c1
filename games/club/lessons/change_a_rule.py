"""Guess what a new rule does, see it solved, and play it. The maths is asking "what if?"."""

from games.club.lessons.parts import (
    Chart,
    Closing,
    Gather,
    Guess,
    Lesson,
    Plan,
    Play,
    Podium,
    Quiz,
    TakeHome,
    say,
)
from games.coach.advice import still_to_come
from games.common import N_, NN_
from games.engine.rules import QUICK, RuleSet, rule_set

WHAT_IF = N_("What if?")


def changed(rule: str) -> RuleSet:
    return rule_set(f"{QUICK.id},{rule}")


def average(rules: RuleSet) -> int:
    return round(still_to_come(rules, {}))


def plan() -> Plan:
    usual, by_throws = average(QUICK), {n: average(changed(f"throws={n}")) for n in (2, 3, 4)}
    more = 25
    gain = {
        box: average(changed(f"{box}={QUICK.fixed_points(box) + more}")) - usual
        for box in ("yahtzee", "large_straight", "small_straight", "full_house")
    }
    names = {
        "yahtzee": say("Yahtzee"),
        "large_straight": say("Large straight"),
        "small_straight": say("Small straight"),
    }
    by_gain = [
        say("Less than %(more)s", more=more),
        say("Exactly %(more)s", more=more),
        say("More than %(more)s", more=more),
    ]
    parts = [
        Gather(),
        Guess(
            question=say(
                "With three rolls a turn, best play averages %(usual)s. What about four rolls?",
                usual=usual,
            ),
            options=[usual + 5, by_throws[4], 2 * usual],
            right=by_throws[4],
            why=say(
                NN_(
                    "The third roll adds %(num)s point, and the fourth %(fourth)s. "
                    "Each helps less than the last.",
                    "The third roll adds %(num)s points, and the fourth %(fourth)s. "
                    "Each helps less than the last.",
                ),
                num=usual - by_throws[2],
                fourth=by_throws[4] - usual,
            ),
            proof=Chart(say("Rolls in a turn, and the average total"), list(by_throws.items())),
            ask=say("Why less each time? Often you already have what you wanted."),
            minutes=5,
        ),
        Quiz(
            step=WHAT_IF,
            question=say(
                "One box will pay %(more)s more. Which raises the average most?", more=more
            ),
            options=list(names.values()),
            right=names[max(names, key=gain.__getitem__)],
            why=say("The box that you get most often. A big prize is worth little if it is rare."),
            proof=Chart(
                say("Points added to the average"),
                [(name, gain[box]) for box, name in names.items()],
            ),
            ask=say(
                "What rule would you change? Guess first. "
                "“Our own rules”, under Settings, gives the answer."
            ),
            minutes=6,
        ),
        Play(
            step=N_("A game with four rolls"),
            rules=changed("throws=4"),
            tip=say("Today you have four rolls. Can you beat %(average)s?", average=by_throws[4]),
            turn_seconds=120,
            minutes=17,
            ask=say("Afterwards ask: did the fourth roll make you try anything bolder?"),
        ),
        Closing(
            question=say(
                "Full house will pay %(more)s more. How much does the average rise?", more=more
            ),
            options=by_gain,
            right=by_gain[(gain["full_house"] >= more) + (gain["full_house"] > more)],
            why=say(
                "By %(gain)s, since you do not get a full house in every game.",
                gain=gain["full_house"],
            ),
        ),
        Podium(),
    ]
    take_home = [
        TakeHome(
            say(
                "Two rolls a turn average %(two)s, "
                "and three average %(three)s. What is the third roll worth?",
                two=by_throws[2],
                three=usual,
            ),
            usual - by_throws[2],
        ),
        TakeHome(
            say(
                "You get a box in half of your games, "
                "and it pays 20 more. How much does your average rise?"
            ),
            20 // 2,
        ),
        TakeHome(
            say("Make up a rule, and play it at home. Does it make the game easier or harder?"),
            say("Any answer with a reason"),
        ),
    ]
    return Plan(parts, take_home)


LESSON = Lesson(
    N_("Change a rule"), N_("Guess what a new rule does to a game, and then check."), plan
)
