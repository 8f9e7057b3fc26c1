"""`yahtzee serve` starts and upgrades, or says in one line why it cannot."""

import os
import socket
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from tests.operations.helpers import (
    altered,
    altered_server,
    at,
    contents,
    data_folder_with,
    refusal,
    run,
    serve,
    spoil_a_page,
    succeeds,
    yahtzee_on_a_small_disk,
)
from tests.support.device import Device
from tests.support.server import ROOT, YAHTZEE, Server, eventually, migrated, yahtzee
from tests.support.services import need, sql
from tools.services import PASSWORD, free_port
from yahtzee_site.data.storage import POSTGRES_LOCK

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")
NOWHERE = "127.0.0.1:{port}"
POSTGRES, REDIS = f"postgres://u:{PASSWORD}@{NOWHERE}/db", f"redis://:{PASSWORD}@{NOWHERE}/0"


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        line = refusal(serve(tmp_path, "--port", port))
    assert f"port {port} is in use" in line and "--port" in line


def test_links_offer_no_address_that_it_does_not_listen_on(tmp_path):
    on_wifi = (
        "import ifaddr; ifaddr.get_adapters = lambda: "
        "[ifaddr.Adapter('wifi', 'wifi', [ifaddr.IP('192.0.2.7', 24, 'wifi')])]"
    )
    with altered_server(tmp_path / "data", on_wifi) as server:
        host = Device(server.url)
        lobby = host.get(f"/r/{host.create()}/").text
        club = host.post("/clubs/").headers["Location"]
        wifi_check = host.get(f"{club}check/").raise_for_status().text
    assert f"{server.url}/r/" in lobby
    assert "192.0.2.7" not in lobby + wifi_check + server.log()


def test_a_data_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    line = refusal(serve(tmp_path / "file" / "data"))
    assert "cannot write to the data folder" in line and "--data-dir" in line


@posix_only
def test_a_data_folder_that_may_not_be_written(tmp_path):
    (tmp_path / "secret_key").write_text("left by an earlier start")
    tmp_path.chmod(0o500)
    # Root may write anywhere, unless it gives that up.
    bound = []
    if os.geteuid() == 0:
        bound = [need("setpriv", "apt install util-linux"), "--bounding-set=-dac_override"]
    options = ("--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path)
    line = refusal(run(*bound, *YAHTZEE, "serve", *options))
    assert f"cannot write to the data folder {tmp_path} (Permission denied)" in line


@posix_only
def test_a_disk_with_no_space_for_the_database(tmp_path):
    options = ("--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path)
    assert "has space" in refusal(yahtzee_on_a_small_disk(1000, "serve", *options))


@pytest.mark.parametrize(
    ("options", "environment", "advice"),
    [
        ("--workers 2", {"REDIS_URL": REDIS}, "set DATABASE_URL and REDIS_URL"),
        ("--workers 2", {"DATABASE_URL": POSTGRES}, "set DATABASE_URL and REDIS_URL"),
        ("--workers 0", {}, "1 or more"),
        ("--public-url https://example.org/dice", {}, "with no path"),
        ("", {"DATABASE_URL": POSTGRES}, "cannot use PostgreSQL"),
        ("", {"REDIS_URL": REDIS}, "cannot use Redis"),
        ("", {"DATABASE_URL": POSTGRES.replace("postgres", "postgre")}, "DATABASE_URL must be"),
        ("", {"DATABASE_URL": POSTGRES.replace("@", "/x@")}, "write / as %2F"),
        ("", {"DATABASE_URL": f"postgres://u:{PASSWORD}/db"}, "DATABASE_URL must be"),
        ("", {"REDIS_URL": REDIS.replace("@", "#x@")}, "REDIS_URL must be"),
        ("", {"YAHTZEE_KEEP_ROOMS_DAYS": "-1"}, "YAHTZEE_KEEP_ROOMS_DAYS must be"),
    ],
)
def test_a_set_up_that_cannot_work(tmp_path, options, environment, advice):
    environment = {name: value.format(port=free_port()) for name, value in environment.items()}
    assert advice in refusal(serve(tmp_path, *options.split(), **environment))


def test_a_wrong_postgresql_password_is_named_but_not_shown(tmp_path, postgres):
    url = postgres.url.replace(PASSWORD, f"{PASSWORD}2")
    assert "password authentication failed" in refusal(serve(tmp_path, DATABASE_URL=url))


@pytest.mark.parametrize("damage", [spoil_a_page, lambda path: path.write_text("not SQLite" * 99)])
def test_a_damaged_database_is_left_as_it_is(tmp_path, evening, damage):
    data = data_folder_with(evening.backup, tmp_path / "data")
    damage(data / "games.db")
    before = (data / "games.db").read_bytes()
    line = refusal(serve(data))
    assert "is damaged" in line and "yahtzee restore" in line
    assert (data / "games.db").read_bytes() == before


def test_a_second_server_on_one_data_folder(own_server):
    assert "a server is using" in refusal(serve(own_server.data_dir))


@pytest.mark.parametrize("command", [["club-keys"], ["backup", "{folder}/backup.db"]])
def test_a_command_before_there_is_a_database(tmp_path, command):
    arguments = [part.format(folder=tmp_path) for part in command]
    assert "there are no games" in refusal(yahtzee(*arguments, "--data-dir", tmp_path))
    assert not list(tmp_path.glob("*.db"))


def test_an_upgrade_keeps_a_copy_and_the_old_version_then_refuses(tmp_path, evening, next_version):
    data = data_folder_with(evening.backup, tmp_path / "data")
    with Server(data, cwd=next_version) as server:
        assert at(server.url, evening.devices[0]).me(evening.code)["name"] == "Upgraded"
        server.restart()
    [kept] = data.glob("backups/before-upgrade-*.db")
    assert str(kept) in server.log()
    assert contents(kept) == contents(evening.backup)
    assert "from a newer version" in refusal(serve(data))


def test_machines_that_start_together_migrate_one_at_a_time(tmp_path, database_url):
    servers = [Server(tmp_path / name, DATABASE_URL=database_url) for name in "ab"]
    waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with ExitStack() as running, ThreadPoolExecutor() as threads:
        with psycopg.connect(database_url) as third_machine:
            third_machine.execute("SELECT pg_advisory_lock(%s)", [POSTGRES_LOCK])
            starts = threads.map(running.enter_context, servers)
            eventually(lambda: sql(database_url, waiting) == [(2,)], seconds=60)
            assert not sql(database_url, "SELECT FROM pg_tables WHERE schemaname = 'public'")
        list(starts)
    applied = sql(database_url, "SELECT app, name FROM django_migrations")
    assert len(applied) == len(set(applied))


def test_it_tells_its_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert succeeds(yahtzee("--version")) == f"yahtzee {project['version']}\n"


def test_help_names_every_command():
    printed = run(*YAHTZEE, "--help").stdout
    assert all(name in printed for name in ("serve", "verify", "backup", "restore", "club-keys"))


@pytest.mark.parametrize("usable", [True, False])
def test_templates_are_kept_compiled_if_the_cache_folder_can_be_used(tmp_path, usable):
    cache = tmp_path / "cache"
    if not usable:
        cache.write_text("a file")
    with Server(tmp_path / "data", YAHTZEE_CACHE_DIR=str(cache)) as server:
        assert Device(server.url).get("/").is_success
    assert bool(list(cache.glob("templates/*"))) == usable


def test_a_database_that_is_too_old_is_named(tmp_path):
    too_old = "import sqlite3.dbapi2 as d; d.sqlite_version_info = (3, 30, 1)"
    options = ("--host", "127.0.0.1", "--port", free_port())
    started = run(
        *altered(too_old, "serve", *options), environment={"YAHTZEE_DATA_DIR": str(tmp_path)}
    )
    assert "SQLite 3.31 or later is required (found 3.30.1)" in refusal(started)


def test_a_redis_that_is_too_old_is_named(tmp_path, redis):
    change = "from yahtzee_site.serving import serve; serve.OLDEST_REDIS = (99, 0)"
    command = altered(change, "serve", "--host", "127.0.0.1", "--port", "{port}")
    with Server(migrated(tmp_path / "data"), command=command, REDIS_URL=redis.url) as server:
        assert "older than 99.0" in server.log()
