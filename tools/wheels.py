"""Checks that every way of installing finds a wheel of each package, on Windows and on Macs.

python -m tools.wheels
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

PLATFORMS = ["x86_64-pc-windows-msvc", "x86_64-apple-darwin", "aarch64-apple-darwin"]
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
# The pins, and the ranges from which pip, pipx and uv take the newest, wheel or no wheel.
SOURCES = ["requirements.txt", "pyproject.toml"]


def uv_compile(*arguments: str, text: str = "") -> str:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-annotate", *arguments]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def complaint(source: str, platform: str, python: str) -> str:
    """Empty if all is well."""
    target = ("--python-platform", platform, "--python-version", python)
    try:
        chosen = uv_compile(source, *target)
        uv_compile("-", *target, "--only-binary", ":all:", "--offline", text=chosen)
    except subprocess.CalledProcessError as failure:
        return f"{source} on {platform} with Python {python}:\n{failure.stderr}"
    return ""


def main() -> None:
    cases = list(product(SOURCES, PLATFORMS, PYTHONS))
    with ThreadPoolExecutor(6) as threads:  # nearly all the time goes on waiting for the index
        complaints = "".join(threads.map(lambda case: complaint(*case), cases))
    if complaints:
        sys.exit(complaints)
    print(f"Every package has a wheel for {', '.join(PLATFORMS)} on Python {', '.join(PYTHONS)}.")


if __name__ == "__main__":
    main()
