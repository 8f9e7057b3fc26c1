"""Makes the files here: what a release stored, and what it showed each phone before it was killed.

    python -m tests.operations.releases.make OLD_CHECKOUT/.venv/bin/yahtzee NAME

`first.tar.xz` is from commit dac0ca9. Never make a file again: add one for each release.
"""

import json
import re
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.device import Device, own_move, play
from tests.support.server import Server, clean_environment

PUPILS = ["Anu", "Tõnu", "Mari"]


def rooms(phones):
    """A room with a finished game, a second in mid-turn, and a new phone that asks for a seat."""
    host, guest = phones["host"], phones["guest"]
    code = host.create(name="Liis", rules="official", pace="together")
    guest.join(code, "Uku 🎲")
    host.move(code, action="start")
    play(code, [host, guest])
    host.move(code, action="rematch")
    play(code, [host, guest], until=lambda state: min(p["step"] for p in state["players"]) == 6)
    for phone in (host, guest):
        roll = own_move(phone.state(code))
        phone.move(code, **roll)
        phone.move(code, **{**roll, "step": roll["step"] + 1, "held": [0, 3]})
    phones["new phone"].move(code, action="claim", player=guest.me(code)["id"])

    finished = guest.create(rules="yatzy")
    guest.move(finished, action="start")
    play(finished, [guest])
    return {"room": code, "finished": finished}


def club(phones):
    """A finished night, a second in mid-round, and a new phone that asks for a pupil's name."""
    teacher, pupils = phones["teacher"], [phones[name] for name in PUPILS]
    page = teacher.post("/clubs/", {"name": "Täringuklubi"}).headers["Location"]
    teacher.post(f"{page}roster/", files={"file": "\n".join(["nimi", *PUPILS, "Jüri"]).encode()})

    def start_night():
        night = teacher.post(f"{page}nights/").headers["Location"].removesuffix("host/")
        for name in PUPILS:
            assert phones[name].post(f"{night}join/", {"name": name}).is_redirect
        assert teacher.post(f"{night}rounds/").is_redirect
        return night, pupils[0].get(f"{night}state.json").json()["your_table"]

    past_night, past_table = start_night()
    play(past_table, pupils)
    assert teacher.post(f"{past_night}change/", {"action": "end_night"}).is_redirect
    night, table = start_night()
    play(table, pupils, until=lambda state: min(p["step"] for p in state["players"]) == 5)
    assert phones["borrowed phone"].post(f"{night}join/", {"name": "Mari"}).is_redirect
    key = re.search(r"/clubs/key/\?key=(\w+)", teacher.get(page).text)[1]
    return {"club": page, "key": key, "past_night": past_night, "night": night, "table": table}


def shown(phones, at):
    room = f"/r/{at['room']}/"
    paths = {
        "host": [f"{room}state.json", f"{room}games/1/record.json", f"{room}games/2/record.json"],
        "guest": [f"{room}state.json", f"/r/{at['finished']}/state.json"],
        "new phone": [f"{room}state.json"],
        "teacher": [f"{at['past_night']}state.json", f"{at['night']}state.json"],
        **{name: [f"{at['night']}state.json", f"/r/{at['table']}/state.json"] for name in PUPILS},
    }
    return [
        (name, path, phones[name].get(path).raise_for_status().json())
        for name in paths
        for path in paths[name]
    ]


def main(yahtzee, name):
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        serve = [yahtzee, "serve", "--host", "127.0.0.1", "--port", "{port}"]
        with Server(folder / "data", command=serve, cwd=folder) as server:
            owners = ["host", "guest", "new phone", "teacher", "borrowed phone", *PUPILS]
            phones = {owner: Device(server.url) for owner in owners}
            facts = rooms(phones) | club(phones)
            facts["shown"] = shown(phones, facts)
            facts["season"] = phones["teacher"].get(f"{facts['club']}season.csv").text
            facts["cookies"] = {owner: phones[owner].http.cookies["device"] for owner in owners}
            record = phones["host"].get(f"/r/{facts['room']}/games/1/record.json")
            backup = [yahtzee, "backup", folder / "backup.db", "--data-dir", server.data_dir]
            subprocess.run(backup, env=clean_environment(), cwd=folder, check=True)
        (folder / "record.json").write_bytes(record.content)
        (folder / "facts.json").write_text(json.dumps(facts))
        kept = ["data/games.db", "data/games.db-wal", "backup.db", "record.json", "facts.json"]
        with tarfile.open(Path(__file__).with_name(f"{name}.tar.xz"), "x:xz") as archive:
            for file in kept:
                archive.add(folder / file, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
