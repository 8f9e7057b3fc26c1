"""Getting Django ready for a command, with one clear line for what can go wrong."""

import gc
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured


class CannotRun(Exception):
    """The message says what is wrong and what to do."""


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Importing and migrating make many objects that stay, which Python would otherwise search
    through for garbage again and again."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def set_up_django(data_dir: str | None) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "yahtzee_site.settings"
    if data_dir := data_dir or os.environ.get("YAHTZEE_DATA_DIR"):
        os.environ["YAHTZEE_DATA_DIR"] = str(Path(data_dir).expanduser().absolute())
    try:
        django.setup()
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        folder = data_dir or error.filename
        raise CannotRun(
            f"cannot write to the data folder {folder} ({error.strerror}); "
            "choose another with --data-dir"
        ) from None
    except ImproperlyConfigured as error:
        raise CannotRun(str(error)) from None


def first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].split()).rstrip(".")
