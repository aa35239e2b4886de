"""The games that a club is playing now."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from clubs.access import Visit
from clubs.models import Club, Player
from scoring.models import Game
from scoring.sheets.club_queries import ShownGame, games_of, shown_games

# Many a game is never ended, so after midnight only those that are still moving count.
QUIET_AFTER = timedelta(hours=2)
MAX_TABLES = 40


@dataclass(frozen=True)
class Playing:
    day: date
    games: list[ShownGame]  # the reader's own comes first
    mine: ShownGame | None
    people: int


def open_games(club: Club) -> QuerySet[Game]:
    """Newest first."""
    today = club.today()
    recent = Q(played_on=today) | Q(changed_at__gt=timezone.now() - QUIET_AFTER)
    return games_of(club).filter(recent, played_on__gte=today - timedelta(days=1)).unfinished()


def playing_now(visit: Visit, me: Player | None) -> Playing | None:
    if not (found := list(open_games(visit.club)[:MAX_TABLES])):
        return None
    games = shown_games(visit, found)
    mine = next((shown for shown in games if me and me.pk in _seated(shown)), None)
    return Playing(
        day=games[0].game.played_on,
        games=sorted(games, key=lambda shown: shown is not mine),
        mine=mine,
        people=len({player_id for shown in games for player_id in _seated(shown)}),
    )


def _seated(shown: ShownGame) -> list[int]:
    return [seat.player_id for seat, _ in shown.seats if seat.player_id and not seat.away]
