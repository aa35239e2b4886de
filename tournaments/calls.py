"""Reads the tables' calls for a judge. Only tables of the round in play have one open."""

import hashlib
import math
from collections.abc import Iterable
from datetime import datetime

from tournaments.models import Call, Tournament


def open_calls(tournament: Tournament) -> dict[int, Call]:
    """By the table's pk, oldest first."""
    calls = Call.objects.filter(table__round__tournament=tournament, closed_at=None)
    return {call.table_id: call for call in calls.select_related("table__round", "table__game")}


def digest_of(calls: Iterable[Call]) -> str:
    """Changes whenever a queue of these calls does, and not with every deal."""
    return hashlib.sha256(repr([(one.pk, one.taken_at) for one in calls]).encode()).hexdigest()[:16]


def losing_time_since(call: Call) -> datetime | None:
    """None for a table that has no clock running, or has finished."""
    started, game = call.table.round.clock_started_at, call.table.game
    return max(started, call.made_at) if started and game and not game.over else None


def minutes_lost(call: Call, now: datetime) -> int:
    """Rounded up, in the table's favour."""
    since = losing_time_since(call)
    return max(0, math.ceil(((call.closed_at or now) - since).total_seconds() / 60)) if since else 0
