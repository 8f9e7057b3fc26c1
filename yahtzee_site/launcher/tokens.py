"""One-time tokens for this computer's page.

A token is good while a file named after it exists. So only somebody who may write to the data
folder can make one, and a second start needs no way in of its own.
"""

import hashlib
import secrets
import time
from pathlib import Path

from yahtzee_site.launcher.folder import folder

GOOD_FOR_SECONDS = 15 * 60


def _file(token: str) -> Path:
    return folder() / f"{hashlib.sha256(token.encode(errors='replace')).hexdigest()}.token"


def issue() -> str:
    token = secrets.token_hex(24)
    _file(token).touch()
    return token


def redeem(token: str) -> bool:
    try:
        age = time.time() - _file(token).stat().st_mtime
        _file(token).unlink()  # of two who come at once, only one can
    except OSError:
        return False
    return age < GOOD_FOR_SECONDS


def forget_all() -> None:
    for file in folder().glob("*.token"):
        file.unlink()
