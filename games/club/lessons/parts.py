"""What a lesson is made of. Parts in a row that have one `step` are one line on the desk."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from games.coach.keeps import Faces
from games.common import N_
from games.common.refusals import Message
from games.engine.rules import RuleSet

Figure = int | float | Fraction


class Text(NamedTuple):
    message: Message
    figures: Mapping[str, Figure]


def say(message: Message, **figures: Figure) -> Text:
    """It is translated where it is shown."""
    return Text(message, figures)


Label = Text | Faces | Figure
"""Words, dice or a number."""


def in_100(chance: float | Fraction) -> int:
    return round(100 * chance)


def highest(figures: Mapping[Any, Figure]) -> dict[str, Any]:
    """A quiz's options, of which the one with the highest figure is right."""
    return {"options": list(figures), "right": max(figures, key=figures.__getitem__)}


@dataclass(frozen=True)
class Chart:
    caption: Text
    bars: Sequence[tuple[Label, Figure]]
    kind = "chart"


@dataclass(frozen=True)
class Ways:
    """All the ways that two dice can fall, with those marked that pass."""

    passes: Callable[[Faces], bool]
    kind = "ways"


@dataclass(frozen=True, kw_only=True)
class Part:
    kind: ClassVar[str]
    step: str
    minutes: float
    ask: Text | None = None
    """For the teacher to put to the class, and what a good answer would be."""


@dataclass(frozen=True, kw_only=True)
class Gather(Part):
    kind = "gather"
    step: str = N_("Everybody in")
    minutes: float = 3


@dataclass(frozen=True, kw_only=True)
class Tell(Part):
    kind = "tell"
    heading: Text
    lines: Sequence[tuple[Faces, Text]]
    minutes: float = 2


@dataclass(frozen=True, kw_only=True)
class Quiz(Part):
    kind = "quiz"
    question: Text
    options: Sequence[Label]
    right: Label | None = None
    """None for a guess, which a later part settles."""
    why: Text = field(default_factory=lambda: say("Let’s find out."))
    dice: Faces = ()
    then: Faces = ()
    """The dice after the next throw, which is staged."""
    chart: Chart | None = None
    """To read the answer from."""
    proof: Chart | Ways | None = None
    minutes: float = 2

    @cached_property
    def shown(self) -> list[Label]:
        """In an order that is always the same, and gives nothing away."""
        seed = str(self.question.message)
        return random.Random(seed).sample(self.options, len(self.options))

    @property
    def right_option(self) -> int | None:
        return None if self.right is None else self.shown.index(self.right)


@dataclass(frozen=True, kw_only=True)
class Guess(Quiz):
    step: str = N_("Guess first")
    minutes: float = 3


@dataclass(frozen=True, kw_only=True)
class Closing(Quiz):
    """Each pupil's answer is kept for their report."""

    step: str = N_("Closing question")
    minutes: float = 3


@dataclass(frozen=True, kw_only=True)
class Experiment(Part):
    """Everybody throws, and the class's chart grows."""

    kind = "experiment"
    step: str = N_("Roll together")
    minutes: float = 7
    task: Text
    dice: int
    outcomes: Mapping[int, Label]
    outcomes_of: Callable[[Faces], Sequence[int]]
    chances: Sequence[Fraction]
    why: Text
    kept: Faces = ()
    proof: Ways | None = None
    shows_average: bool = False
    throws: int = 10


@dataclass(frozen=True, kw_only=True)
class Play(Part):
    kind = "play"
    step: str = N_("A game")
    minutes: float = 13
    rules: RuleSet
    tip: Text
    same_dice: bool = False
    hides_sums: bool = False
    turn_seconds: int = 90
    """So that no table waits long for one pupil."""


@dataclass(frozen=True, kw_only=True)
class ClassCard(Part):
    """The class plays one card by votes, and the coach another on the same dice."""

    kind = "class_card"
    rules: RuleSet


@dataclass(frozen=True, kw_only=True)
class Podium(Part):
    kind = "podium"
    step: str = N_("Podium")
    minutes: float = 2
    ends_season: bool = False


class TakeHome(NamedTuple):
    question: Text
    answer: Label
    dice: Faces = ()


class Plan(NamedTuple):
    parts: Sequence[Part]
    """From a `Gather` to a `Podium`, with at most one `Experiment`."""
    take_home: Sequence[TakeHome]


class Step(NamedTuple):
    title: str
    minutes: float
    parts: range


@dataclass(frozen=True)
class Lesson:
    title: str
    goal: str
    make: Callable[[], Plan]

    @cached_property
    def plan(self) -> Plan:
        """The first time, it may wait for the coach to solve a few short cards."""
        return self.make()

    def prepare(self) -> Plan:
        """Has the plan made now, so that nobody waits for the coach later with a lock held."""
        return self.plan

    @cached_property
    def steps(self) -> list[Step]:
        steps: list[Step] = []
        for at, part in enumerate(self.plan.parts):
            goes_on = steps and steps[-1].title == part.step
            before = steps.pop() if goes_on else Step(part.step, 0, range(at, at))
            steps.append(
                Step(part.step, before.minutes + part.minutes, range(before.parts.start, at + 1))
            )
        return steps

    def minutes_from(self, part: int) -> float:
        return sum(later.minutes for later in self.plan.parts[part:])
