"""`python -m tools.oldest COMMAND...` runs it with the oldest SQLite, PostgreSQL and Redis that
the manual names, from conda-forge. Linux only."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import rattler

# Python as it is usually built cannot load a SQLite before 3.36.
OLDEST = ["sqlite 3.36.*", "postgresql 14.*", "redis-server 6.2.*"]


def main() -> int:
    here = rattler.VirtualPackage.detect()
    records = asyncio.run(rattler.solve(["conda-forge"], OLDEST, virtual_packages=here))
    with TemporaryDirectory(prefix="yahtzee-oldest-", dir="/var/tmp") as folder:
        prefix = Path(folder)
        prefix.chmod(0o755)  # PostgreSQL runs as another user
        asyncio.run(rattler.install(records, prefix, show_progress=False))
        first = {
            "PATH": f"{prefix / 'bin'}:{os.environ['PATH']}",
            "LD_PRELOAD": str(prefix / "lib" / "libsqlite3.so"),
        }
        return subprocess.call(sys.argv[1:], env=os.environ | first)


if __name__ == "__main__":
    sys.exit(main())
