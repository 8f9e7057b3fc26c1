"""What a device keeps from one day to the next: results, rivals, groups and puzzles, and moving
or erasing them all. It may touch `rooms` and below.
"""
