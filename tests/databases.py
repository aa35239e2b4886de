import sqlite3
from contextlib import closing

import psycopg


def database_of(site):
    """A connection of the test's own to a real server's database, of either kind. Each statement commits."""
    if url := site.env.get("DATABASE_URL"):
        return psycopg.connect(url, autocommit=True)
    return closing(sqlite3.connect(site.folder / "mighty.sqlite3", isolation_level=None))
