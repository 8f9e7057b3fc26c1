"""Best play, worked out exactly: advice, bots and the review of a game.

It may touch the engine and numpy, and no Django.
`advise` and `Choice` are the public names; the modules beside this one are the project's own.
"""

from games.coach.advice import advise
from games.coach.turn import Choice

__all__ = ["Choice", "advise"]
