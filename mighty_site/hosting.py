"""Reads the settings of a hosted site, and refuses in one sentence any that cannot work.

No sentence repeats a URL, since it may hold a password.
"""

import ipaddress
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

EMBEDDED_BROKER = "memory://localhost/"  # with no host, kombu warns
MIN_KEY_LENGTH = 50

_SQLITE = {
    # FULL: a deal that was acknowledged survives a power cut. On macOS only fullfsync empties the drive's own cache.
    "init_command": (
        "PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
    ),
    # IMMEDIATE: writers wait their turn at BEGIN, where waiting is possible, instead of failing half-way.
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
}
# A database that has gone silent must give a save an error to retry, rather than keep its thread.
_POSTGRES = {"connect_timeout": 5, "tcp_user_timeout": 20_000, "keepalives_idle": 20}


def database(url: str, data_dir: Path) -> dict[str, Any]:
    found: dict[str, Any] = (
        _read_database(url) if url else {"ENGINE": "django.db.backends.sqlite3", "NAME": data_dir / "mighty.sqlite3"}
    )
    options = _SQLITE if str(found["ENGINE"]).endswith("sqlite3") else _POSTGRES
    return {**found, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, "OPTIONS": options | found.get("OPTIONS", {})}


def broker(url: str) -> str:
    if not url or url.startswith("memory://"):
        return EMBEDDED_BROKER
    if _scheme(url) not in ("redis", "rediss") or not _names_a_redis(url):
        raise ImproperlyConfigured("CELERY_BROKER_URL must look like redis://host:6379/0.")
    for module in ("redis", "packaging"):  # Celery's Redis transport imports both, but only at the first job
        _require_driver(module, "CELERY_BROKER_URL")
    return url


def shared_key(key: str) -> str:
    if key and len(key) < MIN_KEY_LENGTH:
        raise ImproperlyConfigured(f"MIGHTY_SECRET_KEY must be at least {MIN_KEY_LENGTH} random characters.")
    return key


def proxies(listed: str) -> list[str]:
    """Whose X-Forwarded-For and X-Forwarded-Proto are believed."""
    try:
        return [str(ipaddress.ip_network(one.strip())) for one in (listed or "127.0.0.1,::1").split(",")]
    except ValueError:
        raise ImproperlyConfigured(
            "MIGHTY_PROXIES must list addresses or networks, like 10.0.0.5,10.1.0.0/16."
        ) from None


def _read_database(url: str) -> dict[str, Any]:
    scheme, found = _scheme(url), {}
    if scheme in ("postgres", "postgresql", "sqlite"):
        with warnings.catch_warnings(action="ignore"):
            found = environ.Env.db_url_config(url)
    if found.get("NAME", "") in ("", ":memory:"):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host:5432/name.")
    if scheme != "sqlite":
        _require_driver("psycopg", "DATABASE_URL")
    return found


def _scheme(url: str) -> str | None:
    """None if the URL is malformed."""
    try:
        parts = urlsplit(url)
        return parts.scheme if parts.port != 0 else None
    except ValueError:
        return None


def _names_a_redis(url: str) -> bool:
    parts = urlsplit(url)
    return bool(parts.hostname) and (parts.path.removeprefix("/") or "0").isdecimal()


def _require_driver(module: str, variable: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(f"{variable} needs {module}: install the site with its extra, as in '.[server]'.")
