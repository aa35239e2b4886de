"""Reads a club's games as one visitor may see them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import F, Max, QuerySet

from clubs.access import Visit
from clubs.models import Club, Player
from clubs.services.players import roster
from common.inputs import is_key
from scoring.access import may_keep_score
from scoring.models import Game, GameQuerySet, Seat
from scoring.services.change import no_such_game
from scoring.sheets.sheet import ScoreSheet, read_sheet, seats_in_public
from scoring.sheets.short_names import seat_names


@dataclass(frozen=True)
class ShownGame:
    """A game in a list."""

    game: Game
    seats: list[tuple[Seat, str]]  # best first, each with its short name
    pad_url: str | None  # while the game is open, for those who may keep its score


def games_of(club: Club) -> GameQuerySet:
    return (
        Game.objects.filter(club=club).listed().order_by("-played_on", "-started_at", "-pk").prefetch_related("seats")
    )


def find_club_game(club: Club, public_id: str) -> Game:
    if not is_key(public_id) or (game := club.games.filter(public_id=public_id).first()) is None:
        raise no_such_game()
    return game


def seats_for(visit: Visit, game: Game) -> list[Seat]:
    return list(game.seats.all()) if visit.is_member else seats_in_public(game.seats.all())


def shown_games(visit: Visit, games: Iterable[Game]) -> list[ShownGame]:
    """Give it games from `games_of`, which fetches all their seats at once."""
    seats = {game: sorted(seats_for(visit, game), key=lambda seat: -seat.total) for game in games}
    everyone = [seat for some in seats.values() for seat in some]
    names = dict(zip(everyone, seat_names(visit, everyone), strict=True))
    return [
        ShownGame(
            game=game,
            seats=[(seat, names[seat]) for seat in some],
            pad_url=game.get_absolute_url() if may_keep_score(visit, game) and not game.over else None,
        )
        for game, some in seats.items()
    ]


def sheet_for(visit: Visit, game: Game) -> ScoreSheet:
    return read_sheet(game) if visit.is_member else read_sheet(game).in_public()


def most_recent_first(club: Club) -> QuerySet[Player]:
    last_game = roster(club).annotate(last_game=Max("seats__game__started_at"))
    return last_game.order_by(F("last_game").desc(nulls_last=True), "name", "label")
