"""What one player's games say about them."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from clubs.access import Visit
from clubs.models import Player, Season
from common.refusals import Missing, Problem
from common.text import Text
from leaderboards.models import Ratings
from leaderboards.rating_model import PRIOR_DEALS
from scoring.engine.deal import Kind
from scoring.models import Deal, Seat

FEWEST_TOGETHER = 3  # deals, before anyone is named as a partner or an opponent


@dataclass(slots=True)
class Results:
    """Some deals that had a contract. A deal is won if the player's side won it."""

    deals: int = 0
    won: int = 0
    total: int = 0

    def add(self, score: int, won: bool) -> None:
        self.deals += 1
        self.won += won
        self.total += score

    @property
    def average(self) -> float | None:
        return self.total / self.deals if self.deals else None

    @property
    def percent(self) -> int | None:
        return round(100 * self.won / self.deals) if self.deals else None


@dataclass
class Spell:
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
    overall: Spell = field(default_factory=Spell)
    days: dict[date, Spell] = field(default_factory=lambda: defaultdict(Spell))  # oldest first
    seasons: list[tuple[Season, Spell]] = field(default_factory=list)  # latest first
    declarer: Results = field(default_factory=Results)
    friend: Results = field(default_factory=Results)
    defender: Results = field(default_factory=Results)
    bids: dict[int, Results] = field(default_factory=lambda: defaultdict(Results))
    trumps: dict[str, Results] = field(default_factory=lambda: defaultdict(Results))
    partner: tuple[int, Results] | None = None
    opponent: tuple[int, Results] | None = None
    best_deal: tuple[int, Deal] | None = None  # with the player's score

    @property
    def with_contract(self) -> int:
        return self.declarer.deals + self.friend.deals + self.defender.deals


def find_player(visit: Visit, player_id: int) -> Player:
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

    def summed(days: list[Spell], season_id: int | None) -> Spell:
        sums = (sum(day.total for day in days), sum(day.deals for day in days), sum(day.games for day in days))
        return Spell(*sums, *ratings.get(season_id, ()))

    stats.overall = summed(list(stats.days.values()), None)
    for season in Season.objects.filter(club=player.club_id):
        if days := [spell for day, spell in stats.days.items() if season.starts <= day <= season.ends]:
            stats.seasons.append((season, summed(days, season.pk)))


def _add_deals(stats: Statistics, player: Player) -> None:
    games = player.seats.filter(game__counts=True).values("game")
    tables: dict[int, dict[int, int | None]] = defaultdict(dict)
    for game, index, seated in Seat.objects.filter(game__in=games).order_by().values_list("game", "index", "player"):
        tables[game][index] = seated
    own = {game: index for game, table in tables.items() for index, seated in table.items() if seated == player.pk}
    stored = Deal.objects.filter(game__in=games, removed=False).exclude(kind=Kind.MISDEAL).order_by()
    deals = list(
        stored.values_list(Cast("scores", TextField()), "pk", "game", "declarer", "friend", "bid", "trump", "made")
    )
    all_scores = json.loads("[" + ",".join(deal[0] for deal in deals) + "]")  # far quicker than one by one

    partners: dict[int | None, Results] = defaultdict(Results)
    opponents: dict[int | None, Results] = defaultdict(Results)
    best = (0, 0)
    for scores, (_, pk, game, declarer, friend, bid, trump, made) in zip(all_scores, deals, strict=True):
        seat = own.get(game)
        if seat is None or seat >= len(scores) or (score := scores[seat]) is None:
            continue
        if score >= best[0]:
            best = max(best, (score, pk))
        if declarer is None:
            continue
        table = tables[game]
        if seat not in (declarer, friend):
            won = made is False
            stats.defender.add(score, won)
            opponents[table.get(declarer)].add(score, won)
            if friend is not None:
                opponents[table.get(friend)].add(score, won)
            continue
        won = made is True
        if seat == declarer:
            for results in (stats.declarer, stats.bids[bid], stats.trumps[trump]):
                results.add(score, won)
        else:
            stats.friend.add(score, won)
        for other, theirs in enumerate(scores):
            if theirs is not None and other != seat:
                (partners if other in (declarer, friend) else opponents)[table.get(other)].add(score, won)

    stats.partner, stats.opponent = _furthest(partners, +1), _furthest(opponents, -1)
    if best[0] and (deal := Deal.objects.select_related("game").filter(pk=best[1]).first()):
        stats.best_deal = best[0], deal


def _furthest(others: Mapping[int | None, Results], sign: int) -> tuple[int, Results] | None:
    """Averages are drawn towards zero as the rating's is, so that three lucky deals do not beat thirty good ones."""
    known = [(pk, results) for pk, results in others.items() if pk and results.deals >= FEWEST_TOGETHER]
    return max(known, key=lambda pair: (sign * pair[1].total / (pair[1].deals + PRIOR_DEALS), -pair[0]), default=None)
