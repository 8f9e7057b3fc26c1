import os
import subprocess
import sys

import pytest

from tests.support.device import Device, play


@pytest.mark.parametrize("rules", ["classic", "yatzy"])
def test_the_example_bot_plays_a_whole_game(server, rules):
    host = Device(server.url)
    code = host.create(rules=rules, pace="together")
    command = [sys.executable, "-I", "-S", "examples/bot.py", f"{server.url}/r/{code}"]
    direct = {**os.environ, "no_proxy": "*"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=direct) as bot:
        try:
            assert bot.stdout.readline().startswith("Joined")
            host.move(code, action="start")
            state = play(code, [host])
            said = bot.communicate(timeout=30)[0]
        finally:
            bot.kill()
    played = next(player for player in state["players"] if player["name"] == "My bot")
    assert said == f"Place {played['place']}, with {played['total']} points.\n"
    record = host.record(code)
    assert any(move.get("held") for move in record["moves"] if move["player"] == played["id"])
