"""The ASGI application: pages, files, sockets, and the clock that runs beside them."""

import os
import sys
from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yahtzee_site.settings")
pages = get_asgi_application()

from channels.routing import URLRouter  # noqa: E402
from django.urls import path, re_path  # noqa: E402

from games.background.clock import clock  # noqa: E402
from games.club.clubs import delete_abandoned  # noqa: E402
from games.club.web import urls as club_urls  # noqa: E402
from games.club.web.readers import CheckSocket  # noqa: E402
from games.state import database  # noqa: E402
from games.web import polls, urls  # noqa: E402
from games.web.sockets import LiveSocket  # noqa: E402
from yahtzee_site import static_files  # noqa: E402

clock.tidying.append(delete_abandoned)
# A move gives up the interpreter's lock at each query and write. Beside a thread that computes, it
# waits this long to get it back, every time. Python's own 5 ms add up to a second.
sys.setswitchinterval(0.0005)


async def no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


consumers: dict[str, Any] = {
    f"ws/{page}": LiveSocket.as_asgi(kind=kind)
    for page, kind in (urls.live_pages | club_urls.live_pages).items()
}
consumers["ws/check/"] = CheckSocket.as_asgi()
routes: list[Any] = [path(route, consumer) for route, consumer in consumers.items()]
sockets = URLRouter([*routes, re_path("", no_such_socket)])  # type: ignore[arg-type, list-item]


async def application(scope: Any, receive: Any, send: Any) -> None:
    clock.start()
    if scope["type"] == "websocket":
        await sockets(scope, receive, send)
    elif scope["type"] == "http" and scope["path"].startswith(settings.STATIC_URL):
        await static_files.answer(scope, receive, send)
    elif scope["type"] == "http" and scope["path"].endswith(f"/{polls.FILE}"):
        await polls.answer(scope, receive, send, pages)
    elif scope["type"] == "http":
        database.goes_first.set(scope["path"].endswith(("/moves/", "/healthz")))
        await pages(scope, receive, send)
