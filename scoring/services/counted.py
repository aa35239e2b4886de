"""Managed games that count in a club. They are in its tables as any game is, and their links still know of no club.

Whoever runs them checks permission, and holds the club's lock.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from django.db.models import F, QuerySet

from clubs.models import Club
from scoring.models import Game, Seat
from scoring.services.change import changing, require_open_season
from scoring.services.club_wide import lock_games
from scoring.signals import game_beginning, games_leaving

_AT_ONCE = 300  # an older SQLite takes only 999 values in a statement


def join_club(game_ids: Collection[int], club: Club) -> None:
    for games in _locked(game_ids):
        by_day = defaultdict(list)
        for game in games:
            game.club = club
            game_beginning.send(Game, game=game)
            by_day[game.played_on].append(game.pk)
        for day, ids in by_day.items():
            require_open_season(club, day)
            Game.objects.filter(pk__in=ids).update(club=club, played_on=day, revision=F("revision") + 1)


def leave_club(game_ids: Collection[int]) -> None:
    """The caller also takes the players out of their seats."""
    for games in _locked(game_ids):
        games_leaving.send(Game, games=games, to=None, author=None)
        games.update(club=None, frozen=False, revision=F("revision") + 1)


def identify_seats(seats: Sequence[Seat]) -> None:
    """Stores each one's `player` and `visitor`. Its name stays the one that its table knows."""
    for games in _locked({seat.game_id for seat in seats}):
        games.update(revision=F("revision") + 1)
    Seat.objects.bulk_update(seats, ["player", "visitor"], batch_size=_AT_ONCE // 2)


def credit_deals(game: Game, deals: Sequence[int]) -> None:
    """By seat, for totals that stand for more deals than were saved. With none, the saved deals count again."""
    with changing(game, None) as change:
        change.rescore()
        for seat, count in zip(change.seats, deals, strict=False):
            seat.deals = max(seat.deals, count)
        change.finish()


def _locked(game_ids: Collection[int]) -> Iterator[QuerySet[Game]]:
    ids = sorted(game_ids)
    for at in range(0, len(ids), _AT_ONCE):
        yield lock_games(Game.objects.filter(pk__in=ids[at : at + _AT_ONCE]))
