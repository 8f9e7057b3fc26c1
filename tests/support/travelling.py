"""A real server whose date a test moves on. Run as a module, this is `yahtzee` on that date."""

import os
import sys
from datetime import datetime, timedelta
from pathlib import Path

from tests.support.server import Server


class TravellingServer(Server):
    def __init__(self, data_dir):
        self._file = data_dir.parent / "seconds-ahead"
        self._file.write_text("0")
        super().__init__(data_dir, SECONDS_AHEAD=str(self._file))
        self.command[:3] = [sys.executable, "-m", __name__]

    def travel_to(self, when):
        written = self._file.with_suffix(".new")
        written.write_text(str((when - datetime.now().astimezone()).total_seconds()))
        written.replace(self._file)


class _Later(datetime):
    @classmethod
    def now(cls, tz=None):
        ahead = float(Path(os.environ["SECONDS_AHEAD"]).read_text())
        return datetime.now(tz) + timedelta(seconds=ahead)


if __name__ == "__main__":
    from django.utils import timezone

    from yahtzee_site.cli import main

    timezone.datetime = _Later
    sys.exit(main())
