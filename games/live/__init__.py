"""Tells the browsers on a page that it has changed.

It may touch `state` and below, and does not know what a page shows.
"""

from games.live.audiences import Frame, hub

__all__ = ["Frame", "hub"]
