"""The statements that every move and every look at a room are made of.

They do what `create`, `update` and `values_list` do on `Model.objects`. Django builds the SQL of
those anew at each call, which was a quarter of a move's cost; here it is built once.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.db import connections
from django.db.models import BooleanField, CharField, Field, ForeignKey, IntegerField, Model

Statement = tuple[str, dict[int, "Field[Any, Any]"]]
"""Its SQL, and by their place the fields whose values have to be converted."""
_STORED_AS_GIVEN = (BooleanField, CharField, ForeignKey, IntegerField)
_quoted = '"{}"'.format  # as both SQLite and PostgreSQL do


def insert(model: type[Model], **values: object) -> None:
    """Every column needs a value: the model's defaults are not applied."""
    _execute(_insert(model, tuple(values)), *values.values())


def update(model: type[Model], where: Mapping[str, object], **values: object) -> int:
    """Returns how many rows had the values in `where`."""
    return _execute(_update(model, tuple(values), tuple(where)), *values.values(), *where.values())


def values(model: type[Model], column: str, **where: str | int) -> list[Any]:
    """That column, of whole numbers or text, of the rows which have these values."""
    with connections["default"].cursor() as cursor:
        cursor.execute(_select(model, column, tuple(where)), list(where.values()))
        return [value for (value,) in cursor.fetchall()]


def number(model: type[Model], column: str, **where: str | int) -> int | None:
    """That column of the one row which has these values."""
    return next(map(int, values(model, column, **where)), None)


def text(model: type[Model], column: str, **where: int) -> str:
    """As `number`, but empty if there is no such row."""
    return next(map(str, values(model, column, **where)), "")


def _execute(statement: Statement, *values: object) -> int:
    (sql, fields), database = statement, connections["default"]
    stored: list[Any] = list(values)
    for place, field in fields.items():
        stored[place] = field.get_db_prep_save(values[place], database)
    with database.cursor() as cursor:
        cursor.execute(sql, stored)
        return int(cursor.rowcount)


@cache
def _insert(model: type[Model], names: tuple[str, ...]) -> Statement:
    columns, blanks = ", ".join(map(_quoted, names)), ", ".join("%s" for _ in names)
    sql = f"INSERT INTO {_quoted(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    return sql, _fields(model, names)


@cache
def _update(model: type[Model], names: tuple[str, ...], keys: tuple[str, ...]) -> Statement:
    changes = ", ".join(f"{_quoted(name)} = %s" for name in names)
    sql = f"UPDATE {_quoted(model._meta.db_table)} SET {changes} WHERE {_all_of(keys)}"
    return sql, _fields(model, names + keys)


@cache
def _select(model: type[Model], column: str, keys: tuple[str, ...]) -> str:
    return f"SELECT {_quoted(column)} FROM {_quoted(model._meta.db_table)} WHERE {_all_of(keys)}"


def _all_of(keys: tuple[str, ...]) -> str:
    return " AND ".join(f"{_quoted(key)} = %s" for key in keys)


def _fields(model: type[Model], columns: tuple[str, ...]) -> dict[int, "Field[Any, Any]"]:
    by_column = {field.column: field for field in model._meta.concrete_fields}
    fields = enumerate(by_column[column] for column in columns)
    return {place: field for place, field in fields if not isinstance(field, _STORED_AS_GIVEN)}
