"""One transaction around a whole request, which takes no lock until the request first writes."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import connection, transaction


class LateStart:
    """Holds SQLite's BEGIN back, since it locks out every other writer while a view reads or hashes a password."""

    def __init__(self) -> None:
        self.begin: str | None = None
        self.first_write: str | None = None
        self.undoing = False

    @property
    def has_written(self) -> bool:
        return self.first_write is not None

    def __call__(self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
        if self.first_write is None:
            if sql.startswith("BEGIN"):
                self.begin = sql
                return None
            if not sql.startswith("SELECT"):  # a service's own transaction starts with SAVEPOINT
                if self.begin:
                    execute(self.begin, None, False, context)
                self.first_write = sql
        elif sql == f"ROLLBACK TO {self.first_write}":
            self.undoing = True
        elif self.undoing:  # a refusal has left nothing written, so its page is made with no lock and gets no receipt
            self.first_write, self.undoing = None, False
            sql = "ROLLBACK" if self.begin else sql  # in place of the savepoint's RELEASE
        return execute(sql, params, many, context)


@contextmanager
def atomic_from_first_write() -> Iterator[LateStart]:
    start = LateStart()
    with ExitStack() as stack:
        if connection.in_atomic_block:  # as in a test, where our own savepoint must not pass for a write
            stack.enter_context(transaction.atomic())
        stack.enter_context(connection.execute_wrapper(start))
        stack.enter_context(transaction.atomic(savepoint=False))
        yield start
