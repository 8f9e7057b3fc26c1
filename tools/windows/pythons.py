"""Python for Windows, from conda-forge at the versions in python.txt, and its twin for this
machine, since only the same version can compile the bytecode."""

import asyncio
import shutil
import sys
from pathlib import Path

import rattler

CHANNELS = ["conda-forge"]
PINS = (Path(__file__).parent / "python.txt").read_text().splitlines()
VERSION = rattler.MatchSpec(PINS[0]).version or ""
MINOR_VERSION = ".".join(VERSION.removeprefix("==").split(".")[:2])

# Windows 10 brings the api-ms-* libraries itself.
LIBRARIES = "ffi* libbz2 libcrypto* libexpat liblzma libmpdec* libssl* sqlite3 zlib"
RUNTIME = "ucrtbase vcruntime140 vcruntime140_1 msvcp140"


def for_windows(work: Path, program: Path) -> None:
    """Lays out `program` with python.exe, its libraries beside it, and Lib/ and DLLs/."""
    prefix = work / "windows"
    records = asyncio.run(
        rattler.solve(CHANNELS, PINS, platforms=[rattler.Subdir("win-64"), "noarch"])
    )
    pinned = {pin.split()[0] for pin in PINS}
    wanted = [record for record in records if record.name.normalized in pinned]
    asyncio.run(
        rattler.install(wanted, prefix, platform=rattler.Subdir("win-64"), show_progress=False)
    )
    for folder in ("Lib", "DLLs"):
        shutil.copytree(prefix / folder, program / folder)
    patterns = [f"Library/bin/{name}.dll" for name in f"{LIBRARIES} {RUNTIME}".split()]
    for pattern in ("python.exe", "python3.dll", "python3?*.dll", *patterns):
        [file] = prefix.glob(pattern)
        shutil.copy(file, program)
    for path in (prefix / "conda-meta").glob("*.json"):
        record = rattler.PrefixRecord.from_path(path)
        licences = Path(str(record.extracted_package_dir), "info", "licenses")
        if licences.exists():  # SQLite is in the public domain
            shutil.copytree(licences, program / "licenses" / record.name.normalized)


def for_this_machine(work: Path) -> Path:
    prefix = work / "here"
    here = rattler.VirtualPackage.detect()
    records = asyncio.run(rattler.solve(CHANNELS, [f"python {VERSION}"], virtual_packages=here))
    asyncio.run(rattler.install(records, prefix, show_progress=False))
    return prefix / ("python.exe" if sys.platform == "win32" else "bin/python")
