"""Checks that every way of installing finds a wheel of each package, on Windows and on Macs.

python -m tools.wheels
"""

import subprocess
import sys
from itertools import product

PLATFORMS = ["x86_64-pc-windows-msvc", "x86_64-apple-darwin", "aarch64-apple-darwin"]
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
# The pins, and the ranges from which pip, pipx and uv take the newest, wheel or no wheel.
SOURCES = ["requirements.txt", "pyproject.toml"]


def resolve(source: str, platform: str, python: str, *options: str, text: str = "") -> str:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-annotate", source]
    command += ["--python-platform", platform, "--python-version", python, *options]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def main() -> None:
    for source, platform, python in product(SOURCES, PLATFORMS, PYTHONS):
        try:
            chosen = resolve(source, platform, python)
            resolve("-", platform, python, "--only-binary", ":all:", text=chosen)
        except subprocess.CalledProcessError as failure:
            sys.exit(f"{source} on {platform} with Python {python}:\n{failure.stderr}")
    print(f"Every package has a wheel for {', '.join(PLATFORMS)} on Python {', '.join(PYTHONS)}.")


if __name__ == "__main__":
    main()
