"""Makes the files here: what a release stored, and what it showed each phone before it was killed.

    python -m tests.operations.releases.make OLD_CHECKOUT/.venv/bin/yahtzee NAME

`first.tar.xz` is from commit dac0ca9, and `second.tar.xz` from 79ea2c4.
 Never make a file again: add one for each release.
"""

import json
import re
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.device import Device, own_move, play
from tests.support.history import attempt, code_in, fill_pad, pad_game, solved, worst_move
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
    key = re.search(r"/clubs/key/(?:#|\?key=)(\w+)", teacher.get(page).text)[1]
    return {"club": page, "key": key, "past_night": past_night, "night": night, "table": table}


def histories(phones):
    """A pad game seated both ways round, a challenge between friends, and a group."""
    family = phones["family"]
    for scores in ([("Ema", 10), ("Juku", 20)], [("Juku", 25), ("Ema", 15)]):
        pad_game(family, *scores)
    challenge = code_in(phones["host"].post("/challenges/"))
    attempt(phones["host"], challenge, "Liis")
    room, _ = attempt(phones["guest"], challenge, "Uku 🎲", worst_move)
    solved(phones["guest"], f"/r/{room}/games/1/review/")
    return {"challenge": challenge}


def homework_and_paper(phones, club):
    """Homework done by name, on a member's phone under a pet name, and by a stranger. And a night
    with a pad on unequal turns, a leaver, a typed total, and a class game with a latecomer."""
    teacher = phones["teacher"]
    teacher.post(f"{club}homework/")
    code = re.search(r"/x/(\w{6})/", teacher.get(f"{club}homework/").text)[1]
    typed = {"Anu": "anu", "Tõnu": "Tõnts", "stranger": "Sofia"}
    marks = {owner: attempt(phones[owner], code, name)[1] for owner, name in typed.items()}

    other = teacher.post("/clubs/", {"name": "Paberiklubi"}).headers["Location"]
    night = teacher.post(f"{other}nights/").headers["Location"].removesuffix("host/")
    pupils = {name: Device(teacher.url) for name in ("Kai", "Leo", "Mia", "Noa")}
    for name in ("Kai", "Leo", "Mia"):
        pupils[name].post(f"{night}join/", {"name": name})
    teacher.post(f"{night}present/", {"name": "Ott"})
    teacher.post(f"{night}rounds/", {"dice": "real"})
    table = pupils["Kai"].get(f"{night}state.json").json()["your_table"]
    seats = {player["name"]: player["id"] for player in teacher.state(table)["players"]}
    fill_pad(pupils["Kai"], table, seats["Kai"], 20, boxes=1)
    pupils["Kai"].move(table, action="write", player=seats["Kai"], step=1, box="sixes", points=24)
    fill_pad(pupils["Leo"], table, seats["Leo"], 25, boxes=1)
    fill_pad(pupils["Mia"], table, seats["Mia"], 30, boxes=1)
    pupils["Mia"].post(f"{night}leave/")
    teacher.post(f"{night}totals/", {"name": "Ott", "total": 150})
    teacher.post(f"{night}change/", {"action": "end_round"})
    teacher.post(
        f"{night}change/",
        {
            "action": "remove",
            "entry": re.search(
                r'entry-(\d+)"[^>]*><details><summary class="line"><bdi class="grow">Ott',
                teacher.get(f"{night}host/").text,
            )[1],
        },
    )
    teacher.post(f"{night}rounds/", {"dice": "same", "pauses": "0"})
    while not all(
        table["finished"] for table in teacher.get(f"{night}state.json").json()["tables"]
    ):
        for name, pupil in pupils.items():
            room = pupil.get(f"{night}state.json").json()["your_table"]
            if room and (move := worst_move(state := pupil.state(room))):
                pupil.send(room, **move)
                if name == "Kai" and len(state["players"][0]["card"]) == 11:
                    pupils["Noa"].post(f"{night}join/", {"name": "Noa"})
    teacher.post(f"{night}change/", {"action": "end_night"})
    return {"homework": code, "marks": marks, "paper_night": night}


def shown(phones, at):
    room = f"/r/{at['room']}/"
    paths = {
        "host": [f"{room}state.json", f"{room}games/1/record.json", f"{room}games/2/record.json"],
        "guest": [f"{room}state.json", f"/r/{at['finished']}/state.json"],
        "new phone": [f"{room}state.json"],
        "teacher": [f"{at['past_night']}state.json", f"{at['night']}state.json"],
        **{name: [f"{at['night']}state.json", f"/r/{at['table']}/state.json"] for name in PUPILS},
    }
    paths["teacher"].append(f"{at['paper_night']}state.json")
    paths["host"].append(f"/x/{at['challenge']}/state.json")
    paths["Anu"].append(f"/x/{at['homework']}/state.json")
    return [
        (name, path, phones[name].get(path).raise_for_status().json())
        for name in paths
        for path in paths[name]
    ]


def main(yahtzee, name):
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        serve = [yahtzee, "serve", "--host", "127.0.0.1", "--port", "{port}"]
        with Server(folder / "data", command=serve, cwd=folder, afresh=True) as server:
            owners = ["host", "guest", "new phone", "teacher", "borrowed phone", *PUPILS]
            owners += ["family", "stranger"]
            phones = {owner: Device(server.url) for owner in owners}
            facts = rooms(phones) | club(phones)
            facts |= histories(phones) | homework_and_paper(phones, facts["club"])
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
