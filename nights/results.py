"""How a club's nights went. A night's table is the leaderboard of its day, so nothing is stored or counted twice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, QuerySet, Sum

from clubs.access import Visit
from clubs.models import Club, Player
from common.ranks import shared_ranks
from leaderboards.board import Board, BoardRow, ShownPlayer, as_seen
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
    played = visit.club.games.filter(played_on=day).aggregate(games=Count("pk"), deals=Sum("deal_count", default=0))
    return NightResult(day, Board(visit, Scope(visit.club, starts=day, ends=day)).lines, **played)


def days_played(club: Club) -> QuerySet[Game, tuple[date, int]]:
    """Each day with its number of games, newest first."""
    return club.games.values_list("played_on").annotate(Count("pk")).order_by("-played_on")


def summaries(visit: Visit, days: Sequence[tuple[date, int]], me: Player | None) -> list[NightSummary]:
    """For a slice of `days_played`, in two queries however long it is."""
    if not days:
        return []
    seats = Scope(visit.club, starts=days[-1][0], ends=days[0][0]).seats()
    totals: dict[date, dict[int, int]] = defaultdict(dict)
    for day, player_id, total in seats.values_list("game__played_on", "player").annotate(Sum("total")):
        totals[day][player_id] = total
    ranks = {day: dict(zip(table, shared_ranks(list(table.values())), strict=True)) for day, table in totals.items()}
    winners = {day: _winners(table) for day, table in ranks.items()}
    players = Player.objects.in_bulk({pk for some in winners.values() for pk in some})

    def finish(day: date, player: Player) -> Finish:
        return Finish(as_seen(visit, player), ranks[day][player.pk], totals[day][player.pk])

    return [
        NightSummary(
            day=day,
            people=len(totals[day]),
            games=games,
            winners=[finish(day, players[pk]) for pk in winners.get(day, ())],
            mine=finish(day, me) if me and me.pk in totals[day] else None,
        )
        for day, games in days
    ]


def _winners(ranks: dict[int, int]) -> list[int]:
    first = sorted(player_id for player_id, rank in ranks.items() if rank == 1)
    return first if len(first) < len(ranks) else []
