"""The real settings, kept away from the data folder of whoever runs the tests."""

import atexit
import gc
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="yahtzee-test-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ["YAHTZEE_DATA_DIR"] = _data_dir
# Nor may a test, or a server that it starts, reach a real push service.
os.environ["YAHTZEE_PUSH_SERVICES"] = ""
# A test run holds so many objects that each full collection takes a fifth of a second.
gc.set_threshold(20_000)

from yahtzee_site.settings import *  # noqa: E402, F403
from yahtzee_site.settings import DATABASES, EMBEDDED_DATABASE  # noqa: E402

if EMBEDDED_DATABASE:
    # A file, as in production: in memory, SQLite's threads do not wait for each other.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.db"}
    # Only the process ever ends here, never the machine, so waiting for the disk proves nothing.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
