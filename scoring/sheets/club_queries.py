"""Reads a club's games as one visitor may see them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import F, Max, QuerySet

from clubs.access import Visit
from clubs.models import Club, Player
from clubs.services.players import roster
from common.inputs import is_key
from scoring.access import may_keep_score
from scoring.models import Game, Seat
from scoring.services.change import no_such_game
from scoring.sheets.sheet import ScoreSheet, Standing, read_sheet, seats_in_public, standings_of


@dataclass(frozen=True)
class ShownGame:
    """A game in a list."""

    game: Game
    standings: list[Standing]
    pad_url: str | None  # while the game is open, for those who may keep its score


def games_of(club: Club) -> QuerySet[Game]:
    return club.games.order_by("-played_on", "-started_at", "-pk").prefetch_related("seats")


def find_club_game(club: Club, public_id: str) -> Game:
    if not is_key(public_id) or (game := club.games.filter(public_id=public_id).first()) is None:
        raise no_such_game()
    return game


def seats_for(visit: Visit, game: Game) -> list[Seat]:
    return list(game.seats.all()) if visit.is_member else seats_in_public(game.seats.all())


def shown_games(visit: Visit, games: Iterable[Game]) -> list[ShownGame]:
    """Give it games from `games_of`, which fetches all their seats at once."""
    return [
        ShownGame(
            game=game,
            standings=standings_of(seats_for(visit, game)),
            pad_url=game.get_absolute_url() if may_keep_score(visit, game) and not game.over else None,
        )
        for game in games
    ]


def sheet_for(visit: Visit, game: Game) -> ScoreSheet:
    return read_sheet(game) if visit.is_member else read_sheet(game).in_public()


def most_recent_first(club: Club) -> QuerySet[Player]:
    last_game = roster(club).annotate(last_game=Max("seats__game__started_at"))
    return last_game.order_by(F("last_game").desc(nulls_last=True), "name", "label")
