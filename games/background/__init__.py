"""What the server does unasked: deadlines, heartbeats, sweeps and expiry.

It may touch every folder but `club` and `web`.
"""
