"""Static files, answered before Django sees the request. A page asks for about 25 of them, and
Django would start a thread for each.

Scripts and styles are gzipped once and kept in memory. ServeStatic sends a compressed file only if
a build step has left one, and there is no such step.
"""

import gzip
from functools import cache
from typing import Any

from django.conf import settings
from servestatic import ServeStaticASGI

MAX_AGE = 0 if settings.DEBUG else 365 * 24 * 3600
TYPES = {".css": b"text/css; charset=utf-8", ".js": b"text/javascript; charset=utf-8"}
HEADERS = {
    b"cache-control": b"public, max-age=%d" % MAX_AGE,
    b"content-encoding": b"gzip",
    b"vary": b"Accept-Encoding",
    b"x-content-type-options": b"nosniff",
}

_as_they_are = ServeStaticASGI(
    None,
    settings.STATIC_DIR,
    settings.STATIC_URL,
    autorefresh=settings.DEBUG,
    max_age=MAX_AGE,
    add_headers_function=lambda headers, *_: headers.add_header(
        "X-Content-Type-Options", "nosniff"
    ),
)


@cache
def _gzipped() -> dict[str, tuple[bytes, bytes]]:
    """By address: the content and its type."""
    return {
        settings.STATIC_URL + path.relative_to(settings.STATIC_DIR).as_posix(): (
            gzip.compress(path.read_bytes(), mtime=0),
            TYPES[path.suffix],
        )
        for path in settings.STATIC_DIR.rglob("*")
        if path.suffix in TYPES
    }


async def answer(scope: Any, receive: Any, send: Any) -> None:
    accepted = dict(scope["headers"]).get(b"accept-encoding", b"")
    wanted = scope["method"] == "GET" and b"gzip" in accepted and not settings.DEBUG
    if wanted and scope["path"] in _gzipped():
        body, kind = _gzipped()[scope["path"]]
        headers = HEADERS | {b"content-type": kind, b"content-length": b"%d" % len(body)}
        await send({"type": "http.response.start", "status": 200, "headers": [*headers.items()]})
        await send({"type": "http.response.body", "body": body})
    else:
        await _as_they_are(scope, receive, send)
