"""What a player's page shows of one period, apart from the rank."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.core.cache import cache

from clubs.models import Player
from leaderboards.player_stats import (
    GamePlayed,
    PeriodTotals,
    PlayerDeals,
    Results,
    by_day,
    games_played,
    summed,
)
from leaderboards.scope import Scope

MIN_DEALS_TO_CACHE = 2000  # fewer are read in a few milliseconds
_CACHE_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True)
class Roles:
    """The figures for which every deal has to be read. They name players by id, so hiding one changes nothing here."""

    declarer: Results
    friend: Results
    defender: Results
    partner: tuple[int, Results] | None
    opponent: tuple[int, Results] | None

    @property
    def with_contract(self) -> int:
        return self.declarer.deals + self.friend.deals + self.defender.deals


@dataclass(frozen=True)
class Overview:
    totals: PeriodTotals  # without a rating
    days: dict[date, PeriodTotals]  # oldest first
    roles: Roles


def overview(player: Player, scope: Scope) -> Overview:
    games = games_played(player, scope)
    days = by_day(games)
    return Overview(summed(days.values()), days, _roles(player, scope, games))


def _roles(player: Player, scope: Scope, games: Sequence[GamePlayed]) -> Roles:
    """A long career's are cached with the revisions of its games.

    Whatever changes a deal or a seat's player raises that game's revision, so a match cannot be stale.
    """
    key = f"roles:{player.pk}:{scope.season.pk if scope.season else ''}"
    basis = hashlib.sha256(repr([(game.id, game.revision) for game in games]).encode()).digest()
    cached: tuple[bytes, Roles] | None = cache.get(key)
    if cached and cached[0] == basis:
        return cached[1]
    played = PlayerDeals.read(player, scope, with_bids=False)
    roles = Roles(
        played.as_declarer(),
        played.as_friend(),
        played.as_defender(),
        played.best_partner(),
        played.toughest_opponent(),
    )
    # A game that began between the two readings is not in the basis, and could be deleted without changing it.
    if sum(game.deals for game in games) >= MIN_DEALS_TO_CACHE and played.game_ids <= {game.id for game in games}:
        cache.set(key, (basis, roles), _CACHE_SECONDS)
    return roles
