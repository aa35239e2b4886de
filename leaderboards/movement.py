"""Ranks, and how they have changed since before the latest day played."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Count, Sum

from common.ranks import shared_ranks
from leaderboards.scope import Scope


class Sums(NamedTuple):
    """All that a player's rank follows from."""

    total: int
    deals: int
    games: int


def ranks_of(sums: Mapping[int, Sums], scope: Scope) -> dict[int, int]:
    """By player, without those who are under the season's minimum of deals."""
    minimum = scope.season.min_deals if scope.season else 0
    totals = {player: one.total for player, one in sums.items() if one.games > 0 and one.deals >= minimum}
    return dict(zip(totals, shared_ranks(list(totals.values())), strict=True))


def places_gained(sums: Mapping[int, Sums], scope: Scope) -> dict[int, int]:
    """By player, for those who had a rank before the scope's latest day and have one now.

    The earlier table is today's less that day's games, so this costs the same however long the period is.
    """
    latest = _latest_day(scope)
    earlier = dict(sums)
    for player in sums.keys() & latest.keys():
        earlier[player] = Sums(*(whole - part for whole, part in zip(sums[player], latest[player], strict=True)))
    before, now = ranks_of(earlier, scope), ranks_of(sums, scope)
    return {player: before[player] - rank for player, rank in now.items() if player in before}


def _latest_day(scope: Scope) -> dict[int, Sums]:
    day = scope.seats().order_by("-game__played_on").values("game__played_on")[:1]
    any_day = replace(scope, starts=None, ends=None)  # or SQLite may search by the range, and not by the day
    seats = any_day.seats().filter(game__played_on=day)
    found = seats.values_list("player").annotate(Sum("total"), Sum("deals"), Count("pk"))
    return {player: Sums(*sums) for player, *sums in found}
