"""Everything done to a room other than a turn's move.

The functions that take a `Snapshot` run inside `play.rearrange`, with the room locked.
"""
