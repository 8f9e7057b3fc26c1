"""Tells the browsers on a page that it has changed. A page is known by its path."""

from games.live.audiences import announce, signal

__all__ = ["announce", "signal"]
