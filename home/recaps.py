"""One player's season, looked back on once it has been closed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.db.models import Sum
from django.utils.translation import gettext, ngettext

from clubs.access import Visit
from clubs.models import Player, Season
from common.refusals import Missing, Problem
from common.text import Text, signed
from leaderboards.badges.progress import EarnedBadge, new_badges
from leaderboards.board import Board, ShownPlayer
from leaderboards.pages.contracts import contract_of
from leaderboards.player_stats import Results, Statistics, statistics
from leaderboards.scope import Scope
from nights.summaries import NightTotal, night_totals
from seasons.awards import Award, awards_of

PODIUM = 3


@dataclass(frozen=True)
class SeasonResult:
    season: Season
    rank: int | None  # None under the season's minimum of deals
    ranked: int  # how many players have a rank
    total: int
    deals: int
    as_listed: bool  # the season's table has this as the player's one row


@dataclass(frozen=True)
class BestDeal:
    score: int
    contract: Text | str  # empty if it had only scores
    played_on: date
    game: str  # its public id


@dataclass(frozen=True)
class BestNight:
    day: date
    total: int


@dataclass(frozen=True)
class BestPartner:
    player: ShownPlayer
    results: Results


@dataclass(frozen=True)
class Recap:
    """Its names are as the visitor may read them."""

    player: ShownPlayer
    result: SeasonResult
    reopened: bool  # so the figures are today's, and may still change
    before: SeasonResult | None  # in the latest earlier season that they played in
    newcomer: bool  # they had never played before this season
    nights: int
    awards: list[Award]
    badges: list[EarnedBadge]  # first earned in this season
    best_deal: BestDeal | None
    best_night: BestNight | None
    partner: BestPartner | None

    @property
    def places_gained(self) -> int | None:
        return self.before.rank - self.result.rank if self.before and self.before.rank and self.result.rank else None

    @property
    def total_gained(self) -> int | None:
        return self.result.total - self.before.total if self.before else None

    @property
    def deals_gained(self) -> int | None:
        return self.result.deals - self.before.deals if self.before else None

    @property
    def headline(self) -> str:
        """The best that can be said of the season, in the reader's language."""
        return next(_boasts(self))


def recap_of(visit: Visit, season: Season, player: Player) -> Recap | None:
    """None if the player did not play in it. Take the player from `find_visible_player`, which follows merges."""
    if not (season.closed or season.closings.exists()):
        raise Missing(Problem(None, "season_open", Text("Recaps are ready once the season has been closed.")))
    board = Board(visit, Scope.of(season))
    if (result := _result(season, board, player)) is None:
        return None
    stats = statistics(player, season)
    nights = night_totals(player, Scope.of(season))
    earlier = Scope(visit.club).seats().filter(player=player, game__played_on__lt=season.starts)
    earlier_days = list(earlier.values_list("game__played_on", flat=True))
    previous = _latest_season_of(visit, earlier_days)
    return Recap(
        player=board.people[player.pk],
        result=result,
        reopened=not season.closed,
        before=_result(previous, Board(visit, Scope.of(previous)), player) if previous else None,
        newcomer=not earlier_days,
        nights=len(nights),
        awards=[award for award in awards_of(visit, [season]).get(season, []) if player.pk in award.winners],
        badges=new_badges(Scope.of(season), [player.pk]).get(player.pk, []),
        best_deal=_best_deal(stats),
        best_night=_best_night(nights),
        partner=BestPartner(board.people[stats.partner[0]], stats.partner[1]) if stats.partner else None,
    )


def _boasts(recap: Recap) -> Iterator[str]:
    """The proudest first. The last is true of anyone."""
    result = recap.result
    if any(award.code == "champion" for award in recap.awards):
        yield gettext("Champion of the season")
    if result.rank and result.rank <= PODIUM and result.total > 0:
        yield gettext("A place on the podium")
    for award in recap.awards:
        yield gettext("Award: %(title)s") % {"title": award.title.render(gettext)}
    if (places := recap.places_gained or 0) > 0:
        yield ngettext("Climbed %(count)s place", "Climbed %(count)s places", places) % {"count": places}
    if result.total > 0:
        yield gettext("A winning season")
    if recap.newcomer:
        yield gettext("A first season in the books")
    if count := len(recap.badges):
        yield ngettext("%(count)s new badge", "%(count)s new badges", count) % {"count": count}
    if recap.best_deal:
        yield gettext("%(score)s in a single deal") % {"score": signed(recap.best_deal.score)}
    yield gettext("Good company at the table")


def _result(season: Season, board: Board, player: Player) -> SeasonResult | None:
    """The player's own games, placed among the others in the season's table.

    That is their row of it, unless they were merged or parted after the closing, which leaves a closed table as it was.
    """
    total, deals = board.scope.seats().filter(player=player).aggregate(Sum("total"), Sum("deals")).values()
    if total is None:
        return None
    rivals = [line.row.total for line in board.lines if line.row.rank and line.player.id != player.pk]
    rank = 1 + sum(rival > total for rival in rivals) if deals >= season.min_deals else None
    listed = [(line.row.total, line.row.deals) for line in board.lines if line.player.id == player.pk]
    return SeasonResult(season, rank, len(rivals) + bool(rank), total, deals, as_listed=listed == [(total, deals)])


def _latest_season_of(visit: Visit, days: list[date]) -> Season | None:
    played = (season for season in visit.club.seasons.all() if any(season.starts <= day <= season.ends for day in days))
    return next(played, None)


def _best_deal(stats: Statistics) -> BestDeal | None:
    if stats.best_deal is None:
        return None
    score, deal = stats.best_deal
    return BestDeal(score, contract_of(deal), deal.game.played_on, deal.game.public_id)


def _best_night(nights: list[NightTotal]) -> BestNight | None:
    won = (BestNight(one.night.starts, one.total) for one in reversed(nights) if one.total > 0)
    return max(won, key=lambda night: night.total, default=None)
