"""Jinja, with one environment for each language, so that rendering needs no per-thread state."""

import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import cache, partial
from operator import attrgetter
from pathlib import Path
from typing import Any

import segno
from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal
from cachetools import TTLCache, cached
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.backends.utils import csrf_input
from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.bccache import Bucket, FileSystemBytecodeCache
from jinja2.runtime import Context
from markupsafe import Markup

from games.coach.reasons import reason
from games.coach.tables import cache_folder
from games.common import alphabetical, labels, url
from games.common.codes import spaced
from games.common.language import (
    language_of,
    named_language,
    paper_language,
    translate,
    translations,
)
from games.common.names import MAX_CODE_POINTS


class _Compiled(FileSystemBytecodeCache):
    """Compiling them again would keep pages waiting for seconds after a restart. A folder that is
    full, or cannot be used, must not stop a page."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


@cache
def environment(language: str) -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(settings.ASSETS_DIR / "templates"),
        bytecode_cache=_Compiled(str(cache_folder() / "templates")),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        auto_reload=settings.DEBUG,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.install_gettext_translations(translations(language), newstyle=True)  # type: ignore[attr-defined]
    locale, codes = Locale.parse(language, sep="-"), dict(settings.LANGUAGES)

    def number(value: float, pattern: str = "0.##") -> str:
        return format_decimal(float(value), pattern, locale).replace("-", "−")

    def by_name(named: Iterable[Any], attribute: str = "") -> list[Any]:
        """Names, or the things that have one as that attribute, in the reader's alphabet."""
        name = attrgetter(attribute) if attribute else str
        return sorted(named, key=lambda one: alphabetical(name(one), language))

    day = partial(format_date, locale=_date_locale(language))
    jinja.filters.update(number=number, day=day, spaced=spaced)
    jinja.filters.update(listed=partial(format_list, locale=locale), alphabetical=alphabetical)
    jinja.filters.update(short_day=partial(short_day, language=language), by_name=by_name)
    jinja.globals.update(
        language=language,
        languages={code: str(Locale.parse(code, "-").display_name).capitalize() for code in codes},
        labels=labels,
        translate=partial(translate, language),
        sheets_in=sheets_in,
        reason=reason,
        url=url,
        now_ms=now_ms,
        qr=qr_svg,
        static=settings.STATIC_URL,
        launched=settings.LAUNCHED,
        pushes=bool(settings.PUSH_SERVICES),
        # A browser counts an emoji as several. The server counts letters as a reader does.
        max_name=MAX_CODE_POINTS,
        # Pushed HTML holds no token; the script adds one from the cookie.
        csrf="",
    )
    return jinja


def _date_locale(language: str) -> Locale:
    """The English is British, and Babel's plain `en` would put the month first."""
    return Locale.parse("en-GB" if language == "en" else language, sep="-")


def short_day(day: date, language: str) -> str:
    """With no year. English names the month, since its readers differ on what 1/2 means."""
    return format_skeleton("MMMd" if language == "en" else "Md", day, locale=_date_locale(language))


def now_ms() -> int:
    return round(time.time() * 1000)


@cached(TTLCache(512, ttl=30), lock=threading.Lock())
def qr_svg(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, svgclass=None, lineclass=None, border=3))


def render(language: str, template: str, **context: Any) -> str:
    return environment(language).get_template(template).render(context)


@pass_context
def sheets_in(context: Context, language: str, **more: Any) -> Markup:
    """Only the sheets of the page for paper that is being rendered, in that language."""
    given = {k: v for k, v in context.parent.items() if k not in context.environment.globals}
    return Markup(render(language, str(context.name), **given | more, only_sheets=True))


def _here(request: HttpRequest) -> str:
    """Where the language switch comes back to, so it must not name a language itself."""
    if not named_language(request):
        return request.get_full_path()
    query = request.GET.copy()
    del query["language"]
    return f"{request.path}?{query.urlencode()}".removesuffix("?")


def page(request: HttpRequest, template: str, status: int = 0, **context: Any) -> HttpResponse:
    """A page that shows unfinished `progress` answers 202, and its script asks again."""
    status = status or (202 if context.get("progress", 1) < 1 else 200)
    context = {"here": _here(request), "error": None, **context}
    context.setdefault("paper_language", paper_language(request))
    language = context.pop("language", "") or language_of(request)  # the projector has its own
    html = render(language, template, csrf=csrf_input(request), **context)
    return HttpResponse(html, status=status)
