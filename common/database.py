"""Which release a database belongs to, and how it is brought up to this one."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from common.refusals import Conflict, Problem
from common.text import Text


def prepare(alias: str = DEFAULT_DB_ALIAS) -> None:
    executor = MigrationExecutor(connections[alias])
    refuse_if_later(executor.loader)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", database=alias, verbosity=0)


def refuse_if_later(loader: MigrationLoader) -> None:
    """Older code would misread newer tables, and could damage them."""
    known = set(loader.disk_migrations)
    known.update(key for migration in loader.disk_migrations.values() for key in migration.replaces)
    if unknown := sorted(set(loader.applied_migrations) - known):
        message = Text(
            "This data is from a later release (it has the migration %(name)s). Upgrade Mighty Scorekeeper first.",
            name=".".join(unknown[0]),
        )
        raise Conflict(Problem(None, "later_release", message))


@contextmanager
def keeping_last_ids(database: BaseDatabaseWrapper) -> Iterator[None]:
    """SQLite alters a table by making it again, and would then give a deleted row's id to a new one."""
    last_ids = []
    if database.vendor == "sqlite" and database.introspection.table_names():
        with database.cursor() as cursor:
            last_ids = cursor.execute("SELECT seq, name FROM sqlite_sequence").fetchall()
    yield
    with database.cursor() as cursor:
        for last, table in last_ids:
            cursor.execute("UPDATE sqlite_sequence SET seq = %s WHERE name = %s AND seq < %s", [last, table, last])
