"""The backup file: written whole or not at all, and checked before it is believed."""

import os
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from common.refusals import Problem, Refusal
from common.text import Text

# Two fields of SQLite's header are an application's own. They hold a checksum of what follows the header, and a mark.
_HEADER_SIZE = 100
_CHECKSUM = slice(60, 64)
_MARK = slice(68, 72)
_OURS = b"MGTY"
_SQLITE = b"SQLite format 3\0"


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Yields a draft to put a database in, which then takes the place of `path` in one step."""
    try:
        if path.exists() and not _is_replaceable(path):
            message = Text("%(file)s exists and is not a backup. Choose another name.", file=str(path))
            raise Refusal(Problem(None, "file_exists", message))
        with tempfile.TemporaryDirectory(prefix=".mighty-backup-", dir=path.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            yield draft
            _seal(draft)
            draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        message = Text("Cannot write %(file)s: %(reason)s.", file=str(path), reason=_reason(error))
        raise Refusal(Problem(None, "cannot_write", message)) from error


@contextmanager
def checked_copy(path: Path, *, within: Path) -> Iterator[Path]:
    """A copy to work on, so that the backup itself never changes. A site's own database file will do as well."""
    with tempfile.TemporaryDirectory(prefix=".mighty-restore-", dir=within) as folder:
        copy = Path(folder, "copy")
        try:
            _copy_if_sound(path, copy)
        except (OSError, sqlite3.OperationalError) as error:
            message = Text("Cannot read %(file)s: %(reason)s.", file=str(path), reason=_reason(error))
            raise Refusal(Problem(None, "cannot_read", message)) from error
        except sqlite3.DatabaseError as error:
            raise _damaged(path) from error
        yield copy


def _copy_if_sound(path: Path, copy: Path) -> None:
    header = _header(path)
    if not header.startswith(_SQLITE):
        raise _not_a_backup(path)
    if header[_MARK] == _OURS and header[_CHECKSUM] != _checksum(path):
        raise _damaged(path)
    with (
        closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source,
        closing(sqlite3.connect(copy)) as database,
    ):
        source.backup(database)
        if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise _damaged(path)
        if not (
            database.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchone()
            and database.execute("SELECT 1 FROM django_migrations WHERE app = 'scoring'").fetchone()
        ):
            raise _not_a_backup(path)
        database.executescript("PRAGMA application_id = 0; PRAGMA user_version = 0")


def _is_replaceable(path: Path) -> bool:
    return path.is_file() and (path.stat().st_size == 0 or _header(path)[_MARK] == _OURS)


def _seal(path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode = DELETE")  # one file, which can be read on a read-only disk
    header = bytearray(_header(path))
    header[_CHECKSUM], header[_MARK] = _checksum(path), _OURS
    with path.open("r+b") as file:
        file.write(header)
        file.flush()
        os.fsync(file.fileno())


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEADER_SIZE)


def _checksum(path: Path) -> bytes:
    value = 0
    with path.open("rb") as file:
        file.seek(_HEADER_SIZE)
        while chunk := file.read(1 << 20):
            value = zlib.crc32(chunk, value)
    return value.to_bytes(4)


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _damaged(path: Path) -> Refusal:
    return Refusal(Problem(None, "damaged", Text("%(file)s is damaged. Try an earlier backup.", file=str(path))))


def _not_a_backup(path: Path) -> Refusal:
    message = Text("%(file)s is not a backup of Mighty Scorekeeper.", file=str(path))
    return Refusal(Problem(None, "not_a_backup", message))
