import copy
import json

from tests.operations.helpers import refusal, succeeds
from tests.support.server import yahtzee


def verify(tmp_path, text):
    (tmp_path / "record.json").write_text(text)
    return yahtzee("verify", tmp_path / "record.json")


def test_a_downloaded_record_holds(tmp_path, evening):
    printed = succeeds(verify(tmp_path, json.dumps(evening.record)))
    assert printed.startswith("OK") and str(evening.record["players"][0]["total"]) in printed


def test_a_changed_die_is_named(tmp_path, evening):
    record = copy.deepcopy(evening.record)
    dice = record["moves"][2]["dice"]
    dice[3] = dice[3] % 6 + 1
    result = verify(tmp_path, json.dumps(record))
    assert result.returncode == 1 and "move 3: die 4" in result.stdout


def test_a_file_that_is_no_record(tmp_path):
    assert "not JSON" in refusal(verify(tmp_path, "[" * 100_000))
    assert "cannot read" in refusal(yahtzee("verify", tmp_path / "missing.json"))
