"""A phone, and a live page on it that keeps in step as static/js/connection.js does."""

import asyncio
import json
import random
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from tools.soak import Failure
from tools.soak.site import Site

Json = dict[str, Any]

SILENCE_SECONDS, GIVE_UP_SECONDS, LONGEST_BACKOFF_SECONDS = 4.7, 10, 15


class Phone:
    def __init__(self, site: Site, name: str, chance: random.Random) -> None:
        self.site, self.name, self.chance = site, name, random.Random(chance.random())
        device, token = chance.randbytes(16).hex(), chance.randbytes(16).hex()
        self.headers = {"Cookie": f"device={device}; csrftoken={token}", "X-CSRFToken": token}
        self.headers["Accept-Language"] = "en"
        self.http = site.client()
        self.http.headers.update(self.headers)
        self.network = asyncio.Event()
        """Clear while it is stalled: what is sent either way waits."""
        self.network.set()

    async def attempt(self, method: str, path: str, **content: Any) -> httpx.Response | None:
        """None if the server was not reached, or said to try again."""
        await self.network.wait()
        with suppress(httpx.TransportError):
            # In a task of its own, since httpx may swallow the cancelling of its caller.
            request = asyncio.create_task(self.http.request(method, path, **content))
            request.add_done_callback(lambda done: done.cancelled() or done.exception())
            answer = await asyncio.shield(request)
            await self.network.wait()
            if answer.status_code in (200, 302, 409):
                return answer
            if answer.status_code != 503:
                raise Failure(f"{method} {path}: {answer.status_code} {answer.text[-300:]}")
        return None

    async def ask(self, method: str, path: str, **content: Any) -> httpx.Response:
        while (answer := await self.attempt(method, path, **content)) is None:
            await asyncio.sleep(0.3)
        return answer

    async def read(self, path: str) -> Any:
        return (await self.ask("GET", path)).json()

    async def submit(self, path: str, **form: str) -> str:
        """Gives the page that the form leads to."""
        return str((await self.ask("POST", path, data=form)).headers.get("Location", ""))


class Page:
    """It reads the HTML's updates for their versions alone. With `on_state` it asks for JSON."""

    def __init__(
        self,
        phone: Phone,
        path: str,
        on_state: Callable[[Json], None] | None = None,
        sockets_blocked: bool = False,
    ) -> None:
        self.phone, self.path, self._on_state = phone, path, on_state
        self.socket: ClientConnection | None = None
        self.version, self.heard_at = 0, 0.0
        self._sockets_blocked, self._socket_heard_at, self._build = sockets_blocked, 0.0, ""
        self._failures = 0

    @property
    def is_delivering(self) -> bool:
        return bool(self.socket) and time.monotonic() - self._socket_heard_at < SILENCE_SECONDS

    async def stay_open(self) -> None:
        async with asyncio.TaskGroup() as both:
            both.create_task(self._poll_when_silent())
            if not self._sockets_blocked:
                both.create_task(self._keep_a_socket())

    async def send(self, message: Json) -> bool:
        await self.phone.network.wait()
        if self.socket and self.is_delivering:
            with suppress(WebSocketException):
                await self.socket.send(json.dumps(message))
                return True
        return False

    async def poll(self) -> None:
        asked = self.version
        path = "state.json" if self._on_state else f"update.json?version={asked}"
        if answer := await self.phone.attempt("GET", self.path + path):
            frame = answer.json()
            whole = {"type": "update", "version": frame["version"], "state": frame}
            await self._receive(whole if self._on_state else frame, asked)

    async def _poll_when_silent(self) -> None:
        while True:
            await asyncio.sleep(0.1)
            if not self.is_delivering:
                await self.poll()
                await asyncio.sleep(0.5 + self._jitter(0.5))

    async def _keep_a_socket(self) -> None:
        while True:
            await self.phone.network.wait()
            with suppress(OSError, WebSocketException):
                await self._follow_socket()
            await asyncio.sleep(self._jitter(min(0.5 * 2**self._failures, LONGEST_BACKOFF_SECONDS)))
            self._failures += 1

    async def _follow_socket(self) -> None:
        site, floor = self.phone.site, self.version
        query = "format=json" if self._on_state else f"version={floor}&build={self._build}"
        socket = await connect(
            f"ws://127.0.0.1:{site.port}/ws{self.path}?beats=on&{query}",
            origin=Origin(site.url),
            additional_headers=self.phone.headers,
            proxy=None,
            ping_interval=None,
        )
        try:
            while True:
                async with asyncio.timeout(GIVE_UP_SECONDS):
                    frame = json.loads(await socket.recv())
                await self.phone.network.wait()
                if frame["type"] == "beat" and self.socket:
                    self._failures = 0
                self.socket, self._socket_heard_at = socket, time.monotonic()
                await self._receive(frame, floor)
        finally:
            self.socket = None
            socket.transport.abort()

    async def _receive(self, frame: Json, floor: int) -> None:
        """`floor` is what the page had been shown before it asked."""
        if frame["type"] == "error" and frame["code"] not in ("stale", "illegal", "unavailable"):
            raise Failure(f"{self.path}: a move was refused: {frame['message']}")
        if frame["type"] not in ("update", "beat"):
            return
        if frame["version"] < floor:
            raise Failure(f"{self.path}: a confirmed move was lost; the version fell")
        self.heard_at, self._build = time.monotonic(), frame.get("build", self._build)
        if self._on_state and "state" in frame:
            self._on_state(frame["state"])
        if frame["type"] == "update" and frame.get("since", self.version) == self.version:
            self.version = max(self.version, frame["version"])
        elif frame["version"] > self.version:
            await self.send({"action": "sync"})

    def _jitter(self, seconds: float) -> float:
        return seconds * self.phone.chance.uniform(0.5, 1.5)
