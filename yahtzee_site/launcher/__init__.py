"""`yahtzee` with no arguments: the server, and a page for the person at this computer.

Two processes. The first (`start`) speaks in the window and opens the browser. The second (`server`)
serves, and is replaced after a restore, so that it remembers nothing of the old games.
"""
