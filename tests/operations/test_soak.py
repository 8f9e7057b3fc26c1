"""A small run of `python -m tools.soak`, and proof that it would notice a loss."""

import sys

import pytest

from tests.operations.helpers import ROOT, run, succeeds
from tools import soak
from yahtzee_site.data import sqlite_files


def test_a_few_rooms_come_through_two_kills():
    printed = succeeds(run(sys.executable, "-m", "tools.soak", "--rooms=3", "--kills=2", cwd=ROOT))
    assert "2 kills" in printed and "3 records" in printed


def test_a_server_that_forgets_moves_fails_it(monkeypatch, capsys):
    class Forgetful(soak.Server):
        """Every start after the second finds the games as the second did."""

        async def start(self):
            games, earlier = self.folder / "games.db", self.folder / "earlier.db"
            if earlier.exists():
                sqlite_files.copy(earlier, games)
            elif games.exists():
                sqlite_files.copy(games, earlier)
            await super().start()

    monkeypatch.setattr(soak, "Server", Forgetful)
    monkeypatch.setattr(sys, "argv", ["soak", "--rooms=2", "--kills=2"])
    with pytest.raises(SystemExit, match="1"):
        soak.main()
    assert "a confirmed move was lost" in capsys.readouterr().err
