"""Debian's WebKit over WebDriver, and its Firefox over WebDriver BiDi.

Each opens an address, runs a script, moves a real pointer, types, and takes a picture. All that
is not loopback goes to a proxy that refuses it.
"""

import base64
import io
import json
import os
import re
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

import httpx
import psutil
from PIL import Image, ImageGrab
from websockets.sync.client import connect

from tests.support.server import eventually
from tests.support.services import need
from tools.services import free_port


class BrowserError(Exception):
    pass


@contextmanager
def running(command, folder, **environment):
    """The program, with `folder` for a home and a log, and gone afterwards with its children."""
    own = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **environment}
    with (folder / "log").open("ab") as log:
        process = psutil.Popen(command, env=own, stdout=log, stderr=log, stdin=subprocess.DEVNULL)
    try:
        yield process
    finally:
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        process.wait()


@contextmanager
def refusing_port():
    with socket.socket() as bound_but_deaf:
        bound_but_deaf.bind(("127.0.0.1", 0))
        yield bound_but_deaf.getsockname()[1]


def logged(folder, pattern):
    return eventually(lambda: re.search(pattern, (folder / "log").read_text()), seconds=120)[1]


def click_at(x, y):
    steps = [
        {"type": "pointerMove", "x": x, "y": y},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


def typing(text):
    steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
    return [{"type": "key", "id": "keyboard", "actions": steps}]


class WebKit:
    def __init__(self, stack: ExitStack, folder):
        driver = need("WebKitWebDriver", "apt install webkit2gtk-driver")
        screen = [need("Xvfb", "apt install xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
        stack.enter_context(running(screen, folder))
        self.display = ":" + logged(folder, r"(?m)^(\d+)$")
        port, proxy = free_port(), f"127.0.0.1:{stack.enter_context(refusing_port())}"
        # With its own padding, the toolbar keeps the window wider than a phone.
        (styles := folder / ".config" / "gtk-3.0").mkdir(parents=True)
        (styles / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
        command = [driver, "--host=127.0.0.1", f"--port={port}"]
        no_gpu = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        stack.enter_context(running(command, folder, DISPLAY=self.display, **no_gpu))
        self.http = stack.enter_context(httpx.Client(trust_env=False, timeout=120))
        self.url = f"http://127.0.0.1:{port}"
        eventually(self._is_up)
        proxies = {"httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]}
        wanted = {"alwaysMatch": {"proxy": {"proxyType": "manual", **proxies}}}
        self.url += "/session/" + self._ask("/session", capabilities=wanted)["sessionId"]

    def _is_up(self):
        with suppress(httpx.TransportError):
            return self.http.get(f"{self.url}/status").is_success

    def _ask(self, path, **fields):
        answer = self.http.post(self.url + path, json=fields)
        if answer.is_error:
            raise BrowserError(answer.text)
        return answer.json()["value"]

    def open(self, url):
        self._ask("/url", url=url)

    def run(self, function, *arguments):
        return self._ask(
            "/execute/sync", script=f"return ({function})(...arguments)", args=arguments
        )

    def perform(self, actions):
        self._ask("/actions", actions=actions)

    def resize(self, width, height):
        frame = self.run("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._ask("/window/rect", width=width + frame[0], height=height + frame[1])

    def picture(self):
        """From the X server: the driver's own screenshot hangs once the window has shrunk."""
        painted = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        self._ask("/execute/async", script=painted, args=[])
        page = self.run("() => [0, outerHeight - innerHeight, innerWidth, outerHeight]")
        return ImageGrab.grab(page, xdisplay=self.display)


class Firefox:
    def __init__(self, stack: ExitStack, folder):
        program = need("firefox-esr", "apt install firefox-esr")
        proxy = stack.enter_context(refusing_port())
        preferences = {
            "network.proxy.type": 1,
            **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
            **{f"network.proxy.{scheme}_port": proxy for scheme in ("http", "ssl")},
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "widget.gtk.overlay-scrollbars.enabled": True,  # as on a phone
        }
        lines = [f'user_pref("{name}", {json.dumps(to)});\n' for name, to in preferences.items()]
        (folder / "user.js").write_text("".join(lines))
        command = [program, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
        stack.enter_context(running(command, folder, MOZ_DISABLE_NONLOCAL_CONNECTIONS="1"))
        address = logged(folder, r"listening on (ws://127\.0\.0\.1:\d+)\s")
        self.socket = stack.enter_context(connect(f"{address}/session", proxy=None, max_size=None))
        self.ids = count(1)
        self._ask("session.new", capabilities={})
        self.tab = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(120))
        if answer["type"] == "error" or answer["result"].get("type") == "exception":
            raise BrowserError(answer)
        return answer["result"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def run(self, function, *arguments):
        script = f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"
        target = {"context": self.tab}
        answer = self._ask("script.evaluate", expression=script, target=target, awaitPromise=False)
        return json.loads(answer["result"]["value"])

    def perform(self, actions):
        self._ask("input.performActions", context=self.tab, actions=actions)

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self._ask("browsingContext.setViewport", context=self.tab, viewport=size)

    def picture(self):
        answer = self._ask("browsingContext.captureScreenshot", context=self.tab)
        return Image.open(io.BytesIO(base64.b64decode(answer["data"])))
