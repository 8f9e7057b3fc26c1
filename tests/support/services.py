"""Programs that tests need, and databases for them.

`python -m tests.support.services COMMAND...` runs a command with DATABASE_URL set to a PostgreSQL
that is thrown away after it.
"""

import os
import secrets
import subprocess
import sys
from urllib.parse import urlsplit

import psycopg
import pytest

from tools.services import PASSWORD, Postgres, Service, as_ordinary_user, find

GET_POSTGRESQL = "apt install postgresql, or brew install postgresql"


def need(program, how_to_get):
    """The program's path. Without it the test is skipped, but in CI it fails."""
    try:
        return str(find(program))
    except FileNotFoundError as error:
        missing(error, how_to_get)


def missing(what, how_to_get):
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    stop(f"{what}; get it with: {how_to_get}")


def sql(url, statement, *parameters):
    with psycopg.connect(url, autocommit=True) as database:
        cursor = database.execute(statement, parameters or None)
        return [] if cursor.description is None else cursor.fetchall()


def fresh_database(server_url=None):
    """The URL of a new database on that PostgreSQL server; by default DATABASE_URL's."""
    server_url = server_url or os.environ["DATABASE_URL"]
    name = f"yahtzee_test_{secrets.token_hex(6)}"
    sql(server_url, f"CREATE DATABASE {name}")
    return urlsplit(server_url)._replace(path=f"/{name}").geturl()


class PgBouncer(Service):
    """In transaction mode, handing out its connections to the server in rotation."""

    user = as_ordinary_user()

    def __init__(self, database_url):
        super().__init__()
        self.behind = urlsplit(database_url)
        self.url = database_url.replace(f":{self.behind.port}/", f":{self.port}/")

    def prepare(self):
        (self.folder / "users").write_text(f'"yahtzee" "{PASSWORD}"')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.behind.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\nserver_round_robin = 1\n"
        )
        return [need("pgbouncer", "apt install pgbouncer"), "pgbouncer.ini"]

    def ping(self):
        sql(self.url, "SELECT 1")


def main(command):
    if not command:
        sys.exit("usage: python -m tests.support.services COMMAND...")
    try:
        need("initdb", GET_POSTGRESQL)
        with Postgres() as postgres:
            environment = {**os.environ, "DATABASE_URL": fresh_database(postgres.url)}
            sys.exit(subprocess.call(command, env=environment))
    except (pytest.skip.Exception, pytest.fail.Exception) as missing:
        sys.exit(missing.msg)


if __name__ == "__main__":
    main(sys.argv[1:])
