"""Makes each public page, answer and file of a tournament once for a revision and a language, however many ask.

A tournament's readers take turns, so a crowd keeps one thread busy and not all of them. No lock is shared between
tournaments, so a large one holds up no other.
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from copy import copy
from typing import TypeVar

from django.core.cache import cache
from django.utils.translation import get_language

from common.locks import thread_lock
from tournaments.models import Tournament
from tournaments.public_event import PublicEvent

T = TypeVar("T")

# A deal raises the revision just after its own commit. If the process dies in between, this is how long that shows.
KEPT_SECONDS = 60
MAX_EVENTS_KEPT = 4  # a large one takes tens of megabytes

_guard = threading.Lock()
_events: OrderedDict[str, tuple[float, PublicEvent]] = OrderedDict()


def published(
    tournament: Tournament, name: str, make: Callable[[PublicEvent], T], *, slow: bool = False
) -> tuple[int, T]:
    """What `make` gives, with its revision: this `tournament`'s or a later one. What is `slow` queues apart."""
    key = f"published:{tournament.key}:{get_language()}:{name}"
    kept: tuple[int, T] | None = cache.get(key)
    if kept and kept[0] >= tournament.revision:
        return kept
    with thread_lock("publishing", tournament.key, slow):
        kept = cache.get(key)
        if not kept or kept[0] < tournament.revision:
            event = _new_event(tournament) if slow else _shared_event(tournament)
            kept = event.tournament.revision, make(event)
            cache.set(key, kept, KEPT_SECONDS)
        return kept


def _shared_event(tournament: Tournament) -> PublicEvent:
    read_at, event = _events.get(tournament.key, (0, None))
    if not event or event.tournament.revision < tournament.revision or time.monotonic() - read_at > KEPT_SECONDS:
        read_at, event = time.monotonic(), _new_event(tournament)
    with _guard:
        _events[tournament.key] = read_at, event
        _events.move_to_end(tournament.key)
        if len(_events) > MAX_EVENTS_KEPT:
            _events.popitem(last=False)
    return event


def _new_event(tournament: Tournament) -> PublicEvent:
    """At the latest revision, which also serves those who have joined the queue since."""
    _, earlier = _events.get(tournament.key, (0, None))
    return PublicEvent(Tournament.objects.filter(pk=tournament.pk).first() or copy(tournament), earlier=earlier)
