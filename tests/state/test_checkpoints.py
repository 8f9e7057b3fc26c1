"""No checkpoint runs beside a commit, which rules out SQLite's WAL-reset bug."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection
from django.db.backends.signals import connection_created

from games.state import database
from tests.support.device import Device
from tests.support.server import eventually

on_sqlite = pytest.mark.skipif(not settings.EMBEDDED_DATABASE, reason="the run on SQLite has it")


@on_sqlite
def test_a_commit_never_makes_one(transactional_db):
    assert connection.cursor().execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)


@on_sqlite
def test_nobody_can_write_during_one(table):
    table(1)
    file, tried = connection.settings_dict["NAME"], []

    def try_to_write(execute, sql, *arguments):
        with closing(sqlite3.connect(file, timeout=0)) as writer:
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                writer.execute("BEGIN IMMEDIATE")
            tried.append(sql)
        return execute(sql, *arguments)

    def watch(connection, **_):
        connection.execute_wrappers.append(try_to_write)

    connection.ensure_connection()  # so that only the checkpoint's own is watched
    connection_created.connect(watch)
    try:
        database.checkpoint()
    finally:
        connection_created.disconnect(watch)
    assert tried == ["PRAGMA wal_checkpoint(PASSIVE)"]


def test_the_server_makes_them(own_server):
    code = Device(own_server.url).create()
    eventually(lambda: code.encode() in Path(own_server.data_dir, "games.db").read_bytes())
