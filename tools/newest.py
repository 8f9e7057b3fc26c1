"""`python -m tools.newest FOLDER` installs there the newest Python that is tested, from
conda-forge."""

import asyncio
import sys

import rattler

# From this one on, measuring branch coverage costs next to nothing.
NEWEST = "python 3.14.* *_cp314"


def main(folder: str) -> None:
    here = rattler.VirtualPackage.detect()
    records = asyncio.run(rattler.solve(["conda-forge"], [NEWEST, "pip"], virtual_packages=here))
    asyncio.run(rattler.install(records, folder, show_progress=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
