"""Plain SQL for the saving of a deal, where the ORM took longer to compose a statement than the database to run it.

Everywhere else, use the ORM.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from django.db import connection
from django.db.models import Model

M = TypeVar("M", bound=Model)


def read_rows(model: type[M], **equal: str | int) -> list[M]:
    """Those whose columns have these values, in no order."""
    return _select(model, equal, "")


def read_row(model: type[M], **equal: str | int) -> M | None:
    return next(iter(_select(model, equal, " LIMIT 1")), None)


def _select(model: type[M], equal: Mapping[str, str | int], limit: str) -> list[M]:
    quote, meta = connection.ops.quote_name, model._meta
    where = " AND ".join(f"{quote(column)} = %s" for column in equal)
    sql = f"SELECT * FROM {quote(meta.db_table)} WHERE {where}{limit}"
    return list(model._default_manager.raw(sql, [*equal.values()]))


def write_rows(rows: Sequence[Model], only: Sequence[str] = ()) -> None:
    """Updates stored rows of one model: every field, or `only` those. It sends no signal."""
    if not rows:
        return
    quote, meta = connection.ops.quote_name, rows[0]._meta
    fields = [field for field in meta.fields if not field.primary_key and (not only or field.name in only)]
    changes = ", ".join(f"{quote(str(field.column))} = %s" for field in fields)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(meta.db_table)} SET {changes} WHERE id = %s",
            [[*(one.get_db_prep_save(getattr(row, one.attname), cursor.db) for one in fields), row.pk] for row in rows],
        )
