"""What one player's games say about them."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clubs.access import Visit
from clubs.models import Player, Season
from common.refusals import Missing, Problem
from common.text import Text
from leaderboards.deal_arrays import read_deals
from leaderboards.models import Ratings
from leaderboards.rating_model import NOBODY, PRIOR_DEALS
from scoring.models import Deal

MIN_TOGETHER = 3  # deals, before anyone is named as a partner or an opponent


@dataclass(slots=True)
class Results:
    """Some deals that had a contract. A deal is won if the player's side won it."""

    deals: int = 0
    won: int = 0
    total: int = 0

    @property
    def average(self) -> float | None:
        return self.total / self.deals if self.deals else None

    @property
    def percent(self) -> int | None:
        return round(100 * self.won / self.deals) if self.deals else None


@dataclass
class PeriodTotals:
    """A season's games, a day's, or all of them."""

    total: int = 0
    deals: int = 0
    games: int = 0
    rating: float | None = None
    rating_error: float | None = None

    @property
    def average(self) -> float | None:
        return self.total / self.deals if self.deals else None


@dataclass
class Statistics:
    overall: PeriodTotals = field(default_factory=PeriodTotals)
    days: dict[date, PeriodTotals] = field(default_factory=lambda: defaultdict(PeriodTotals))  # oldest first
    seasons: list[tuple[Season, PeriodTotals]] = field(default_factory=list)  # latest first
    declarer: Results = field(default_factory=Results)
    friend: Results = field(default_factory=Results)
    defender: Results = field(default_factory=Results)
    bids: dict[int, Results] = field(default_factory=dict)
    trumps: dict[str, Results] = field(default_factory=dict)
    partner: tuple[int, Results] | None = None
    opponent: tuple[int, Results] | None = None
    best_deal: tuple[int, Deal] | None = None  # with the player's score

    @property
    def with_contract(self) -> int:
        return self.declarer.deals + self.friend.deals + self.defender.deals


def find_visible_player(visit: Visit, player_id: int) -> Player:
    """Follows merges. To an outsider, a hidden player is one who does not exist."""
    player = visit.club.players.filter(pk=player_id).first()
    while player and visit.may_name(player):
        if player.merged_into is None:
            return player
        player = player.merged_into
    raise Missing(Problem(None, "player_not_found", Text("The club has no such player.")))


def statistics(player: Player) -> Statistics:
    stats = Statistics()
    _add_games(stats, player)
    _add_deals(stats, player)
    return stats


def _add_games(stats: Statistics, player: Player) -> None:
    seats = player.seats.filter(game__counts=True).exclude(deals=0, total=0).order_by("game__played_on")
    for day, total, deals in seats.values_list("game__played_on", "total", "deals"):
        spell = stats.days[day]
        spell.total, spell.deals, spell.games = spell.total + total, spell.deals + deals, spell.games + 1
    stored = Ratings.objects.filter(club=player.club_id, rules_key="")
    ratings: dict[int | None, Any] = {
        season: figures.get(str(player.pk), ()) for season, figures in stored.values_list("season", "figures")
    }

    def summed(days: list[PeriodTotals], season_id: int | None) -> PeriodTotals:
        sums = (sum(day.total for day in days), sum(day.deals for day in days), sum(day.games for day in days))
        return PeriodTotals(*sums, *ratings.get(season_id, ()))

    stats.overall = summed(list(stats.days.values()), None)
    for season in Season.objects.filter(club=player.club_id):
        if days := [spell for day, spell in stats.days.items() if season.starts <= day <= season.ends]:
            stats.seasons.append((season, summed(days, season.pk)))


def _add_deals(stats: Statistics, player: Player) -> None:
    games = player.seats.filter(game__counts=True).values("game")
    deals = read_deals(games, "trump", "declarer", "friend", "bid", "made")
    trump = np.array(deals.more[0], dtype=str)
    declarer, friend, bid, made = (np.array(column, dtype=float) for column in deals.more[1:])  # null becomes NaN
    seats = np.arange(deals.players.shape[1])
    own = deals.players == player.pk
    score = (deals.scores * own).sum(axis=1)

    declaring = (seats == declarer[:, None]) | (seats == friend[:, None])
    with_contract = own.any(axis=1) & ~np.isnan(declarer)
    declared = (own & (seats == declarer[:, None])).any(axis=1)
    attacked = (own & declaring).any(axis=1)
    won = made == attacked  # a draw is NaN, so neither side has won it

    def results(rows: NDArray[Any]) -> Results:
        return Results(len(score[rows]), int(won[rows].sum()), int(score[rows].sum()))

    def furthest(others: NDArray[np.bool_], sign: int) -> tuple[int, Results] | None:
        """Drawn towards zero as the rating is, so that three lucky deals do not beat thirty good ones."""
        rows, columns = np.nonzero(others & ~own & (deals.players != NOBODY) & with_contract[:, None])
        ids, index, counts = np.unique(deals.players[rows, columns], return_inverse=True, return_counts=True)
        if not (enough := counts >= MIN_TOGETHER).any():
            return None
        averages = np.bincount(index, score[rows]) / (counts + PRIOR_DEALS)
        chosen = np.where(enough, sign * averages, -np.inf).argmax()
        return int(ids[chosen]), results(rows[index == chosen])

    stats.declarer = results(declared)
    stats.friend = results(attacked & ~declared)
    stats.defender = results(with_contract & ~attacked)
    stats.bids = {int(one): results(declared & (bid == one)) for one in np.unique(bid[declared])}
    stats.trumps = {str(one): results(declared & (trump == one)) for one in np.unique(trump[declared])}
    stats.partner = furthest(declaring & attacked[:, None], +1)
    stats.opponent = furthest(declaring != attacked[:, None], -1)
    if (best := score.max(initial=0)) > 0:
        first = int(deals.ids[score == best].min())
        if deal := Deal.objects.select_related("game").filter(pk=first).first():
            stats.best_deal = int(best), deal
