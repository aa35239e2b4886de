"""Makes each public page, answer and file of a series once for its content and a language, however many ask."""

import hashlib
from collections.abc import Callable
from typing import TypeVar

from django.core.cache import cache
from django.utils import timezone
from django.utils.translation import get_language

from clubs.access import hidden_name
from common.locks import thread_lock
from series.models import Series
from series.results import Results, revision_of
from series.standings import Row
from tournaments.champions import KEPT_SECONDS

T = TypeVar("T")


def published(series: Series, name: str, make: Callable[[Results], T]) -> T:
    """`series` comes from `with_legs`, so an answer that is kept costs no further query."""
    key = f"published-series:{series.key}:{get_language()}:{name}"
    decisions = [(one.kind, one.one, one.other) for one in series.decisions.all()]
    rules = (series.name, series.best, series.points, series.club.time_zone, decisions)
    version = _digest(rules, [(leg.key, revision_of(leg)) for leg in series.legs.all()])
    kept: tuple[str, str, T] | None = cache.get(key)
    if kept and kept[0] == version:
        return kept[2]
    with thread_lock("publishing a series", series.key), timezone.override(series.club.time_zone):
        kept = cache.get(key)
        if not kept or kept[0] != version:
            # Each deal of a tournament in play raises its revision, and changes nothing here.
            results = Results(series)
            content = _digest(rules, results.legs)
            kept = version, content, kept[2] if kept and kept[1] == content else make(results)
            cache.set(key, kept, KEPT_SECONDS)
        return kept[2]


def name_in(row: Row) -> str:
    return hidden_name(row.hidden_as) if row.hidden_as else row.name


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
