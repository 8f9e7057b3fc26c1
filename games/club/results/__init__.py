"""Points, standings, awards and the season, worked out from finished games.

It may touch the club's models, and changes no game.
"""
