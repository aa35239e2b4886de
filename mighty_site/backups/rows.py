"""Carries every row between SQLite and PostgreSQL."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import AutoField, Model

_ALIAS = "backup"
_BATCH = 2000


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    """A SQLite file as a second database."""
    own = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[_ALIAS] = connections.configure_settings(own)[DEFAULT_DB_ALIAS]
    try:
        yield connections[_ALIAS]
    finally:
        connections[_ALIAS].close()
        del connections[_ALIAS], connections.settings[_ALIAS]


def copy_rows(models: Iterable[type[Model]], *, source: Database, target: Database) -> None:
    """Replaces what `target` holds. The caller's transaction puts off the checks of foreign keys, so any order does."""
    tables = [model for model in models if model._meta.managed and not model._meta.proxy]
    quote = target.ops.quote_name
    with target.cursor() as cursor:
        for model in tables:
            table, fields = quote(model._meta.db_table), model._meta.local_concrete_fields
            columns = ", ".join(quote(str(field.column)) for field in fields)
            insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
            stored = model._base_manager.using(source.alias).order_by("pk")
            rows = stored.values_list(*(field.attname for field in fields)).iterator(_BATCH)
            cursor.execute(f"DELETE FROM {table}")
            while batch := list(islice(rows, _BATCH)):
                values = [[f.get_db_prep_save(v, target) for f, v in zip(fields, row, strict=True)] for row in batch]
                cursor.executemany(insert, values)
    for model in tables:
        key = model._meta.pk
        if isinstance(key, AutoField) and (last := _last_id(source, model._meta.db_table, str(key.column))):
            _set_last_id(target, model._meta.db_table, str(key.column), last)


def _last_id(database: Database, table: str, column: str) -> int | None:
    """The last one given out, not the highest in use: the history still names rows that were deleted."""
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)", [table, column])
        last: int | None = cursor.fetchone()[0]
    return last


def _set_last_id(database: Database, table: str, column: str, last: int) -> None:
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, column, last])
