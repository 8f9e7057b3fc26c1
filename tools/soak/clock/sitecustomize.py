"""Python runs this first in each of the soak's servers. It adds the seconds in a shared file to
the time of day, by both ways that the server and its libraries read it."""

import mmap
import os
import time
from datetime import UTC, datetime
from pathlib import Path

from django.utils import timezone

with Path(os.environ["SOAK_CLOCK"]).open("rb") as _file:
    _ahead = memoryview(mmap.mmap(_file.fileno(), 0, access=mmap.ACCESS_READ)).cast("q")
_true_time = time.time

time.time = lambda: _true_time() + _ahead[0]
timezone.now = lambda: datetime.fromtimestamp(time.time(), UTC)
