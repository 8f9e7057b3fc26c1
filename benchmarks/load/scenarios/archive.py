"""Fills a database with finished games, by copying one. Playing them all would take hours."""

import sqlite3
from contextlib import closing
from pathlib import Path

from games.common.codes import ALPHABET, CODE_LENGTH

# Each table, with its columns that point at another.
REFERENCES: dict[str, dict[str, str]] = {
    "games_room": {},
    "games_game": {"room_id": "games_room"},
    "games_player": {"game_id": "games_game"},
    "games_scorecell": {"player_id": "games_player"},
    "games_move": {"game_id": "games_game", "player_id": "games_player"},
}
# A prime, so that its multiples give codes that all differ and lie all over the index.
SCATTER = 7_368_787


def copy_only_game(path: Path, copies: int) -> None:
    """Each copy has a room, players, cells and moves of its own. The server must be stopped."""
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript("PRAGMA journal_mode=OFF; PRAGMA cache_size=-200000")
        [(code,)] = database.execute("SELECT code FROM games_room")
        codes = [other for n in range(copies + 1) if (other := _code(n * SCATTER)) != code]
        database.execute("CREATE TEMP TABLE copy (n INTEGER PRIMARY KEY, code)")
        database.executemany("INSERT INTO copy VALUES (?, ?)", enumerate(codes[:copies], start=1))
        last_id = {
            table: database.execute(f"SELECT max(id) FROM {table}").fetchone()[0]
            for table in REFERENCES
        }
        for table, references in REFERENCES.items():
            changed = {"code": "copy.code", "device": "lower(hex(randomblob(16)))"} | {
                column: f"{column} + n * {last_id[target]}"
                for column, target in {"id": table, **references}.items()
            }
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
            database.execute(f"CREATE TEMP TABLE one_{table} AS SELECT * FROM {table}")
            database.execute(
                f"INSERT INTO {table} SELECT {values} FROM copy CROSS JOIN one_{table}"
            )


def _code(number: int) -> str:
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))
