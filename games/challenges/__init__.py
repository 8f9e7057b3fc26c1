"""One seed that many play alone: between friends, as today's dice, or as a club's homework.

It may touch `rooms` and below.
"""
