"""HTTP and sockets: parse, call `rooms`, and answer with what `screens` gives.

It may touch every folder but `club` and `background`, and writes no row itself.
"""
