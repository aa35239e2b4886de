"""How a club's nights went. A night's table is the leaderboard of its day, so nothing is stored or counted twice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, QuerySet, Sum

from clubs.access import Visit
from clubs.models import Club, Player
from leaderboards.board import Board, BoardRow, ShownPlayer
from leaderboards.days import day_tables
from leaderboards.scope import Scope
from scoring.models import Game


@dataclass(frozen=True)
class NightResult:
    """Everything that a night's page or card says of it, with names as one visitor may see them."""

    day: date
    lines: list[BoardRow]  # best first
    games: int  # these two include games that do not count, which the table leaves out
    deals: int

    @property
    def people(self) -> int:
        return len(self.lines)

    @property
    def winners(self) -> list[BoardRow]:
        """Nobody wins a night on which all are level."""
        first = [line for line in self.lines if line.row.rank == 1]
        return first if len(first) < self.people else []


@dataclass(frozen=True)
class DayTotal:
    day: date
    total: int


@dataclass(frozen=True)
class Finish:
    player: ShownPlayer
    rank: int
    total: int


@dataclass(frozen=True)
class NightSummary:
    """One line of the list of nights."""

    day: date
    people: int
    games: int
    winners: list[Finish]
    mine: Finish | None


def night_result(visit: Visit, day: date) -> NightResult:
    """For a day with no games, `games` is 0."""
    games = Game.objects.filter(club=visit.club, played_on=day).listed()
    played = games.aggregate(games=Count("pk"), deals=Sum("deal_count", default=0))
    return NightResult(day, Board(visit, Scope(visit.club, starts=day, ends=day)).lines, **played)


def days_played(club: Club) -> QuerySet[Game, tuple[date, int]]:
    """Each day with its number of games, newest first."""
    return Game.objects.filter(club=club).listed().values_list("played_on").annotate(Count("pk")).order_by("-played_on")


def summaries(
    club: Club, days: Sequence[tuple[date, int]], named: Mapping[int, ShownPlayer], me: Player | None = None
) -> list[NightSummary]:
    """For a slice of `days_played`, in one query however long it is. `named` is from `leaderboards.board.people`."""
    tables = day_tables(club, [day for day, _ in days])

    def summary(day: date, games: int) -> NightSummary:
        finishes = {pk: Finish(named[pk], *placing) for pk, placing in tables[day].items() if pk in named}
        first = [finish for finish in finishes.values() if finish.rank == 1]
        winners = first if len(first) < len(finishes) else []
        return NightSummary(day, len(finishes), games, winners, mine=finishes.get(me.pk) if me else None)

    return [summary(day, games) for day, games in days]


def latest_night(club: Club, named: Mapping[int, ShownPlayer]) -> NightSummary | None:
    return next(iter(summaries(club, list(days_played(club)[:1]), named)), None)


def latest_total(player: Player) -> DayTotal | None:
    """On the last day that they played."""
    days = Scope(player.club).seats().filter(player=player).values_list("game__played_on").annotate(Sum("total"))
    return next((DayTotal(*found) for found in days.order_by("-game__played_on")[:1]), None)
