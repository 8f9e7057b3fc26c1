"""A Yahtzee bot to build on: python examples/bot.py http://192.168.1.20:8000/r/CODE/

It needs only Python. To make it play better, change `choose`.
"""

import json
import sys
import time
from collections import Counter
from http.cookiejar import CookieJar
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, Request, build_opener

NAME = "My bot"

cookies = CookieJar()
browser = build_opener(HTTPCookieProcessor(cookies))


def choose(me: dict[str, Any]) -> dict[str, Any]:
    """Collect the most common face, then take the box that pays most."""
    dice, options = me["dice"], me["options"]
    held = []
    if dice:
        face, _ = Counter(dice).most_common(1)[0]
        held = [position for position in range(5) if dice[position] == face]
    if me["rolls_left"] and len(held) < 5:
        return {"action": "roll", "held": held}
    if options:
        return {"action": "score", "box": max(options, key=options.get)}
    return {"action": "end_turn"}


def post(url: str, body: str, kind: str) -> None:
    token = next(cookie.value or "" for cookie in cookies if cookie.name == "csrftoken")
    headers = {"X-CSRFToken": token, "Content-Type": kind, "Referer": url}
    browser.open(Request(url, body.encode(), headers)).close()


def play(room: str) -> None:
    browser.open(urljoin(room, "/")).close()  # gets the cookies
    post(room + "join/", urlencode({"name": NAME}), "application/x-www-form-urlencoded")
    print("Joined. Waiting for my turn.", flush=True)
    while True:
        state = json.load(browser.open(room + "state.json"))
        me = next((player for player in state["players"] if player["id"] in state["you"]), None)
        if me and state["phase"] == "finished":
            print(f"Place {me['place']}, with {me['total']} points.")
            return
        if not (me and me["active"]):
            time.sleep(0.3)
            continue
        move = {"player": me["id"], "step": me["step"], **choose(me)}
        try:
            post(room + "moves/", json.dumps(move), "application/json")
        except HTTPError as refusal:
            print(f"{move} was refused: {refusal.read().decode()}")
            time.sleep(1)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    play(sys.argv[1].rstrip("/") + "/")
