"""Every change to a room, with one file for each thing that people do.

It may touch `live`, `state` and below. The functions that take a `Snapshot` run inside
`changes.rearrange`, with the room locked.
"""
