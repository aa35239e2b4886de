"""Makes the processes of a hosted site take turns."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection


@contextmanager
def one_at_a_time(name: str) -> Iterator[None]:
    """Held across transactions, and freed if its process dies. A site on SQLite has one process, and needs none."""
    if connection.vendor != "postgresql":
        yield
        return
    key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [key])
    try:
        yield
    finally:
        with suppress(Error), connection.cursor() as cursor:  # a lost connection took its lock with it
            cursor.execute("SELECT pg_advisory_unlock(%s)", [key])
