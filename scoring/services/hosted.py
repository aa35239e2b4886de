"""Club games at a numbered table, whose people something above moves about, such as a night.

The table keeps all its powers over a hosted game, and the host hears what it does through `scoring.signals`. The host
ends a game by interrupting it. The table may have no signal just then, so an interrupted game is over for everyone who
reads it, yet takes that table's changes as if nothing had happened.

The caller checks permission and the season, and holds the club's lock.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from django.utils import timezone

from clubs.audit import Action
from clubs.models import Club, Player, User
from common.text import Text
from scoring.engine.deal import MAX_SEATS
from scoring.house_rules.club_rules import rules_on
from scoring.models import Game, Seat
from scoring.services.change import changing
from scoring.services.games import seat_game
from scoring.services.seats import JOINED, LEFT
from scoring.signals import host_wanted

INTERRUPTED = Action("game_interrupted", Text("Ended the game from the night's desk."))
RESUMED = Action("game_resumed", Text("Let the game go on from the night's desk."))


@dataclass(frozen=True)
class Host:
    """What a table's pad is told about its host."""

    id: int
    open: bool
    table_empty: bool
    url: str | None  # of the results, if this reader may see them


def host_of(game: Game, reader: User | None) -> Host | None:
    answers: Sequence[tuple[object, object]] = host_wanted.send(Game, game=game, reader=reader) if game.hosted else []
    return next((answer for _, answer in answers if isinstance(answer, Host)), None)


def new_hosted_game(*, club: Club, day: date, length: int | None, table_number: int) -> Game:
    game = Game(club=club, time_zone=club.time_zone, length=length, table_number=table_number)
    game.started_at, game.played_on, game.rules = timezone.now(), day, rules_on(club, day)
    return game


def start_hosted_game(game: Game, players: Sequence[Player], author: User | None) -> Game:
    """Stores what `new_hosted_game` made. The first five players play the first deal."""
    game.started_by = author
    return seat_game(game, [Seat().take(player) for player in players], author)


def host_game(game: Game, table_number: int, author: User | None) -> None:
    """For a club game that began by itself."""
    with changing(game, author) as change:
        game.table_number = table_number
        change.finish()


def set_interrupted(game: Game, author: User | None, *, interrupted: bool) -> None:
    with changing(game, author) as change:
        if game.interrupted != interrupted:
            game.interrupted = interrupted
            if not game.over_for_table:
                change.audit(INTERRUPTED if interrupted else RESUMED)
            change.finish()


def seat_player(game: Game, player: Player, author: User | None) -> bool:
    """In their old seat, or a new one at the end. Says whether the game could take them.

    Seats are only ever added, since a phone may hold unsent deals that name the others.
    """
    with changing(game, author) as change:
        seat = next((seat for seat in change.seats if seat.player_id == player.pk), None)
        if game.frozen or (seat is None and len(change.seats) == MAX_SEATS):
            return False
        if seat is None:
            seat = Seat(game=game, index=len(change.seats), position=len(change.seats)).take(player)
            change.seats.append(seat)
        seat.away = False
        seat.save()
        change.audit(JOINED, name=seat.name)
        change.finish()
        return True


def vacate_seats(game: Game, indexes: Collection[int], author: User | None) -> None:
    """However few that leaves."""
    with changing(game, author) as change:
        for seat in (change.seats[index] for index in indexes):
            seat.away = True
            seat.save(update_fields=["away"])
            change.audit(LEFT, name=seat.name)
        change.finish()
