"""Translations. A language is one .po file in `translations/`, read with no build step."""

import gettext
import io
from functools import cache

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.conf import settings

from games.common.refusals import Refused


def N_(message: str) -> str:
    """Marks a message that is translated where it is shown."""
    return message


@cache
def translations(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (settings.TRANSLATIONS_DIR / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def translate(language: str, message: str, **params: object) -> str:
    return translations(language).gettext(message) % params


def error_json(language: str, refusal: Refused) -> dict[str, str]:
    message = translate(language, refusal.message, **refusal.params)
    return {"type": "error", "code": refusal.code, "message": message}
