"""Builds dist/Yahtzee-windows.zip, on any system: `python -m tools.windows`."""

from tools.messages import ROOT

ZIP = ROOT / "dist" / "Yahtzee-windows.zip"
