"""The tables of several days at once."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.db.models import Sum

from clubs.models import Club
from common.ranks import shared_ranks
from leaderboards.scope import Scope


class Placing(NamedTuple):
    rank: int
    total: int


def day_tables(club: Club, days: Collection[date]) -> dict[date, dict[int, Placing]]:
    """Each day's by player id, in one query. A day on which nothing counts has an empty one."""
    totals: dict[date, dict[int, int]] = defaultdict(dict)
    seats = Scope(club).seats().filter(game__played_on__in=days)
    for day, player_id, total in seats.values_list("game__played_on", "player").annotate(Sum("total")):
        totals[day][player_id] = total
    return {day: _placed(totals[day]) for day in days}


def _placed(totals: dict[int, int]) -> dict[int, Placing]:
    ranks = dict(zip(totals, shared_ranks(list(totals.values())), strict=True))
    return {player_id: Placing(ranks[player_id], totals[player_id]) for player_id in sorted(totals)}
