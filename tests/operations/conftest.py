import shutil
from types import SimpleNamespace

import pytest

from tests.operations.helpers import succeeds
from tests.support.device import Device, play, table
from tests.support.server import ROOT, Server, yahtzee
from tests.support.services import GET_POSTGRESQL, fresh_database, need
from tools.services import Postgres, Redis

NEXT_MIGRATION = """
from django.db import migrations


def rename(apps, schema_editor):
    apps.get_model("games", "Player").objects.filter(name="P0").update(name="Upgraded")


class Migration(migrations.Migration):
    dependencies = [("games", "{latest}")]
    operations = [migrations.RunPython(rename)]
"""


@pytest.fixture(scope="session")
def postgres():
    need("initdb", GET_POSTGRESQL)
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    need("redis-server", "apt install redis-server, or brew install redis")
    with Redis() as running:
        yield running


@pytest.fixture
def database_url(postgres):
    return fresh_database(postgres.url)


@pytest.fixture(scope="session")
def evening(tmp_path_factory):
    """A backup, made while serving, of a finished game and one in mid-turn."""
    folder = tmp_path_factory.mktemp("evening")
    with Server(folder / "data") as server:
        finished, [winner] = table(server.url, 1)
        play(finished, [winner])
        code, devices = table(server.url, 2, pace="together")
        devices[0].move(code, action="rename", player=devices[1].me(code)["id"], name="Tõnu 🎲")
        play(code, devices, until=lambda state: max(p["step"] for p in state["players"]) == 1)
        # A room that has expired, so that the last id given out is in no row.
        Device(server.url).create()
        for name in ("player", "game", "room"):
            server.sql(f"DELETE FROM games_{name} WHERE id = (SELECT max(id) FROM games_{name})")
        succeeds(yahtzee("backup", folder / "backup.db", "--data-dir", server.data_dir))
        return SimpleNamespace(
            backup=folder / "backup.db",
            code=code,
            devices=devices,
            states=[device.state(code) for device in devices],
            finished=finished,
            record=winner.record(finished),
        )


@pytest.fixture(scope="session")
def next_version(tmp_path_factory):
    """A folder in which `python -m yahtzee_site` is this version with one more migration."""
    folder = tmp_path_factory.mktemp("next-version")
    for name in ("games", "yahtzee_site", "templates", "static"):
        shutil.copytree(ROOT / name, folder / name)
    migrations = folder / "games" / "migrations"
    latest = max(path.stem for path in migrations.glob("0*.py"))
    (migrations / "9999_next.py").write_text(NEXT_MIGRATION.format(latest=latest))
    return folder
