"""What the settings read from the disk."""

import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def secret_key(data_dir: Path) -> str:
    """The key kept in the data folder. The first start makes both."""
    path = data_dir / "secret-key"
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            _create_whole(path, secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep data in {data_dir} ({error.strerror}). Set MIGHTY_DATA_DIR to a folder that you can write to."
        ) from error


def _create_whole(path: Path, text: str) -> None:
    """A crash leaves no half-written file, and of two processes that start together the first wins."""
    handle, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(handle, "w") as file:
        file.write(text)
        file.flush()
        os.fsync(handle)
    try:
        with suppress(FileExistsError):
            os.link(draft, path)
    except OSError:  # a USB stick has no hard links
        Path(draft).replace(path)
    Path(draft).unlink(missing_ok=True)


def static_version(folder: Path) -> str:
    """Changes whenever any static file does, so that browsers can keep them all for good."""
    digest = hashlib.sha256((version("django-htmx") + version("drf-spectacular-sidecar")).encode())
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
