"""Short ways to give a device a past."""

import re

from tests.support.device import own_move, play
from tests.support.pages import words
from tests.support.server import eventually

DAY = 24 * 3600


def code_in(response):
    return re.fullmatch("/[rxg]/(.{6})/", response.headers["Location"])[1]


def reads(device, path="/"):
    return words(device.get(path).raise_for_status())


def solved(device, path):
    eventually(lambda: device.get(path).status_code != 202, seconds=180, every=0.2)
    return device.get(path).raise_for_status()


def worst_move(state):
    """As `own_move`, but into the box that pays least."""
    move = own_move(state)
    if move and move["action"] == "score":
        player = next(player for player in state["players"] if player["id"] == move["player"])
        options = {b: p for b, p in player["options"].items() if b not in player["card"]}
        move["box"] = min(options, key=options.get)
    return move


def attempt(device, challenge, name="", choose=own_move):
    """Plays it to the end. Gives the room's code and the total."""
    room = code_in(device.post(f"/x/{challenge}/play/", {"name": name}))
    return room, play(room, [device], choose=choose)["players"][0]["total"]


def beat(monkeypatch, code, winner, loser):
    """Ends a running game of two after one turn, which the first wins with 30 against 0."""
    monkeypatch.setattr("games.engine.dice.die", lambda *draw: 6)
    for device, box in ((winner, "sixes"), (loser, "ones")):
        player = device.me(code)["id"]
        device.move(code, action="roll", player=player, step=0)
        if device is winner:
            host = next(one for one in (winner, loser) if one.state(code)["host"])
            host.move(code, action="end_early")
        device.move(code, action="score", player=player, step=1, box=box)


def move_house(old, new):
    link = re.search(r"/me/take/\?key=[\w-]+", old.post("/me/link/").text)[0]
    assert new.post(link).is_redirect
    return link
