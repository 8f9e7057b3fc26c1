import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.coach import bots
from games.engine.dice import commitment
from games.engine.game import new_game
from games.engine.moves import apply
from games.engine.paces import TURNS
from games.engine.record import BadRecord, move_as_json, verify
from games.engine.rules import CLASSIC
from tests.support.server import yahtzee


def honest_record():
    game, moves = new_game(CLASSIC, TURNS, "seed", [7, 8]), []
    while not game.finished:
        game, move = apply(game, bots.next_move("easy", CLASSIC, game.player(min(game.active))))
        moves.append(move_as_json(move))
    players = [{"id": p.id, "name": "Tõnu", "total": game.total(p)} for p in game.players]
    proof = {"seed": "seed", "commitment": commitment("seed")}
    return {
        "format": 1,
        "rules": "classic",
        "pace": "turns",
        **proof,
        "players": players,
        "moves": moves,
    }


HONEST = json.dumps(honest_record())


@pytest.fixture
def record():
    return json.loads(HONEST)


def complaint(record):
    with pytest.raises(BadRecord) as caught:
        verify(record)
    return str(caught.value)


def test_any_changed_die_or_score_is_named(record):
    for number, move in enumerate(record["moves"], start=1):
        if move["action"] == "roll":
            holder, key, named = move["dice"], number % 5, f"move {number}: die {number % 5 + 1} "
        else:
            holder, key, named = move, "points", f"move {number}: {move['box']} "
        holder[key] += 1
        assert complaint(record).startswith(named)
        holder[key] -= 1
    assert verify(record).finished


def test_the_first_of_several_faults_is_named(record):
    record["players"][1]["total"] += 1
    assert complaint(record).startswith(f"player {record['players'][1]['id']}: the total")
    record["moves"][9]["player"] = 99
    assert complaint(record).startswith("move 10: the rules refuse")
    record["moves"][0]["dice"][4] += 1
    assert complaint(record).startswith("move 1: die 5")


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda r: r.update(seed="another"), "commitment"),
        (lambda r: r.update(seed=None), "before the game ended"),
        (lambda r: r.update(format=3), "format"),
        (lambda r: r["moves"].pop(), "stop before"),
        (lambda r: r["moves"].append(r["moves"][0]), "over"),
        (lambda r: r["moves"][0].update(held=[5]), "held"),
        (lambda r: r["players"].reverse(), "order"),
        (lambda r: r["players"].append(r["players"][0]), "once"),
    ],
)
def test_other_tampering_is_named(record, change, named):
    change(record)
    assert named in complaint(record)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=4),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)


@given(st.data(), JUNK)
def test_junk_anywhere_is_a_complaint_and_not_a_crash(data, junk):
    record = json.loads(HONEST)
    part = data.draw(st.sampled_from([record, *record["players"], *record["moves"][:4]]))
    part[data.draw(st.sampled_from(sorted(part)))] = junk
    with suppress(BadRecord):
        assert verify(record) == verify(json.loads(HONEST))


@pytest.mark.parametrize(
    ("content", "status", "said"),
    [
        (HONEST.encode(), 0, "OK"),
        (HONEST.encode("utf-16"), 0, "OK"),  # as PowerShell's > saves it
        (HONEST.replace('"total": ', '"total": 1').encode(), 1, "the total is"),
        (b"[" * 100_000, 1, "not JSON"),
    ],
    ids=["honest", "utf-16", "wrong total", "not JSON"],
)
def test_the_command(tmp_path, content, status, said):
    (tmp_path / "record.json").write_bytes(content)
    done = yahtzee("verify", tmp_path / "record.json")
    assert done.returncode == status
    assert said in done.stdout + done.stderr
