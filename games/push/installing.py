"""The app on a home screen: its service worker, and staying the same person in it.

An installed app has the browser's cookies, except on an iPhone before iOS 17.2. For that one, the
page with the steps has a manifest of its own, whose first address holds a code that adds a device.
"""

import json
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from games.common import Refused, limits, url, visitor
from games.history import devices
from games.rooms.handover import LINK_LIFE
from games.screens.templating import page, render
from games.state import people

# It takes the code to the manifest, since an address would take it into a proxy's log.
COOKIE = "install"
page_and_form = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """Not under /static/: its address must stay the same, and be above every page."""
    offline = render(visitor(request).language, "push/offline.html")
    site = {"files": settings.STATIC_URL, "offline": offline, "push": url("me-push")}
    script = f"const SITE = {json.dumps(site)};\nimportScripts(`${{SITE.files}}js/worker.js`);\n"
    return HttpResponse(script, "text/javascript; charset=utf-8")


@page_and_form
def steps(request: HttpRequest) -> HttpResponse:
    who = visitor(request)
    user = people.using(who.device)
    if request.method != "POST":
        code = request.COOKIES.get(COOKIE, "")[:40] if devices.link_is_unused(user) else ""
        return page(request, "push/steps.html", code=code)
    limits.OWN_THINGS.spend(who.device)
    response = redirect("app")
    if user.person:
        code, secure = devices.new_link_code(who.device), settings.CSRF_COOKIE_SECURE
        response.set_cookie(
            COOKIE, code, LINK_LIFE, path=url("app"), secure=secure, httponly=True, samesite="Lax"
        )
    return response


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    content = json.loads((settings.STATIC_DIR / "manifest.json").read_bytes())
    for icon in content["icons"]:
        icon["src"] = settings.STATIC_URL + icon["src"]
    if code := request.COOKIES.get(COOKIE):
        content["start_url"] = f"{url('app-start')}#{code}"
    return JsonResponse(content, content_type="application/manifest+json")


@page_and_form
def start(request: HttpRequest) -> HttpResponse:
    """The app opens here every time, long after its code is spent."""
    who = visitor(request)
    user = people.using(who.device)
    if not (user.person or user.shared):
        if request.method != "POST":
            return page(request, "push/start.html")
        limits.OWN_THINGS.spend(who.device)
        with suppress(Refused):
            devices.add(request.POST.get("key", "")[:500], who)
    # Without a # of its own, a redirect keeps the code.
    return HttpResponseRedirect(f"{url('home')}#")
