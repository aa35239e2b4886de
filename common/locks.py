"""Makes threads, and the processes of a hosted site, take turns."""

import hashlib
import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from weakref import WeakValueDictionary

from django.db import Error, connection

_thread_locks: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
_finding = threading.Lock()


def thread_lock(*name: Hashable) -> threading.Lock:
    """This process's lock of that name. It exists only while someone holds it or waits for it."""
    with _finding:
        return _thread_locks.setdefault(name, threading.Lock())


@contextmanager
def one_at_a_time(name: str) -> Iterator[None]:
    """Held across transactions, and freed if its process dies. A site on SQLite has one process, and needs none."""
    with _advisory_lock("pg_advisory_lock", name):
        yield


@contextmanager
def unless_taken(name: str) -> Iterator[bool]:
    """The same lock, without the wait. Gives False if another process has it."""
    with _advisory_lock("pg_try_advisory_lock", name) as held:
        yield held


@contextmanager
def _advisory_lock(function: str, name: str) -> Iterator[bool]:
    if connection.vendor != "postgresql":
        yield True
        return
    key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [key])
        held = cursor.fetchone()[0] is not False  # the function that waits returns nothing
    try:
        yield held
    finally:
        if held:
            with suppress(Error), connection.cursor() as cursor:  # a lost connection took its lock with it
                cursor.execute("SELECT pg_advisory_unlock(%s)", [key])
