"""One transaction around a whole request, which takes no lock until the request first writes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction


class LateStart:
    """Holds SQLite's BEGIN back, since it locks out every other writer while a view reads or hashes a password."""

    def __init__(self) -> None:
        self.begin: str | None = None
        self.has_written = False

    def __call__(self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
        if not self.has_written:
            if sql.startswith("BEGIN"):
                self.begin = sql
                return None
            if not sql.startswith("SELECT"):  # a service's own transaction starts with SAVEPOINT
                if self.begin:
                    execute(self.begin, None, False, context)
                self.has_written = True
        return execute(sql, params, many, context)


@contextmanager
def atomic_from_first_write() -> Iterator[LateStart]:
    start = LateStart()
    with connection.execute_wrapper(start), transaction.atomic():
        yield start
