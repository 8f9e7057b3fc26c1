"""A phone as the public interface sees it: cookies, HTTP and sockets, against a real server."""

import json
import re

import httpx
from websockets.sync.client import connect

LIGHTEST_FORM = "/clubs/key/"


def own_move(state):
    """A plain next move for one of this device's players, or None if none may move."""
    for player in state["players"]:
        if player["active"] and player["id"] in state["you"]:
            move = {"player": player["id"], "step": player["step"]}
            if len(player["card"]) == (15 if state["rules"] == "yatzy" else 13):
                return {**move, "action": "end_turn"}
            options = {b: p for b, p in player["options"].items() if b not in player["card"]}
            if options:
                return {**move, "action": "score", "box": max(options, key=options.get)}
            return {**move, "action": "roll", "held": []}
    return None


class Device:
    def __init__(self, url, language="en", **client_options):
        self.url = url
        self.http = httpx.Client(
            base_url=url,
            headers={"Accept-Language": language},
            trust_env=False,
            timeout=30,
            **{"verify": False, **client_options},
        )
        self.get(LIGHTEST_FORM)  # for its cookies

    def get(self, path, **options):
        return self.http.get(path, **options)

    def post(self, path, data=None, **options):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"], "Origin": self.url}
        return self.http.post(path, data=data, headers=headers, **options)

    def create(self, **form):
        """Opens a room and returns its code."""
        return re.fullmatch("/r/(.{6})/", self.post("/rooms/", form).headers["Location"])[1]

    def join(self, code, name=""):
        return self.post(f"/r/{code}/join/", {"name": name})

    def state(self, code):
        return self.get(f"/r/{code}/state.json").raise_for_status().json()

    def me(self, code):
        state = self.state(code)
        return next(player for player in state["players"] if player["id"] in state["you"])

    def send(self, code, **move):
        return self.post(f"/r/{code}/moves/", json=move)

    def move(self, code, **move):
        """Makes a move that must be accepted, and returns the state."""
        response = self.send(code, **move)
        assert response.status_code == 200, response.text
        return response.json()

    def record(self, code, number=1):
        return self.get(f"/r/{code}/games/{number}/record.json").raise_for_status().json()

    def socket(self, path, origin=None, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        headers = {"Cookie": cookies, "Accept-Language": self.http.headers["Accept-Language"]}
        address = self.url.replace("http", "ws", 1) + path
        options = {"proxy": None, "max_queue": None, **options}
        return connect(address, origin=origin or self.url, additional_headers=headers, **options)

    def room_socket(self, code, **options):
        return self.socket(f"/ws/r/{code}/?format=json", **options)


def frame(socket, *types, seconds=15):
    """The next frame of one of these types; by default an update or an error."""
    for _ in range(10_000):
        received = json.loads(socket.recv(seconds))
        if received["type"] in (types or ("update", "error")):
            return received
    raise AssertionError("only other frames came")


def table(url, count, **options):
    """A started game. Returns its code and its devices, the host first."""
    devices = [Device(url) for _ in range(count)]
    code = devices[0].create(name="P0", **options)
    for number, device in enumerate(devices[1:], start=1):
        device.join(code, f"P{number}")
    devices[0].move(code, action="start")
    return code, devices


def play(code, devices, until=lambda state: state["phase"] == "finished", choose=own_move):
    """Plays these devices' turns over HTTP, and returns the state at which it stopped."""
    for _ in range(5000):
        for device in devices:
            state = device.state(code)
            while not until(state) and (move := choose(state)):
                answer = device.send(code, **move)
                assert answer.status_code in (200, 409, 429), answer.text
                state = answer.json() if answer.is_success else device.state(code)
            if until(state):
                return state
    raise AssertionError("the game is stuck")


def update_to(socket, version):
    """The first state on this socket that is at least so new."""
    while (update := frame(socket, "update", seconds=30))["version"] < version:
        pass
    return update["state"]


def play_over_sockets(sockets):
    """Plays to the end. Each move must show on every socket before the next is made."""
    states = [frame(socket)["state"] for socket in sockets]
    while states[0]["phase"] != "finished":
        version = max(state["version"] for state in states)
        for socket, state in zip(sockets, states, strict=True):
            if move := own_move(state):
                socket.send(json.dumps(move))
                break
        states = [update_to(socket, version + 1) for socket in sockets]
    return states[0]
