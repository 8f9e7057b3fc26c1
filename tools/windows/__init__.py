"""Builds dist/Yahtzee-windows.zip, on any system: `python -m tools.windows`."""
