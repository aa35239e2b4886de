"""Games that something above runs, such as a tournament. Its scorekeeper enters deals and changes nothing else.

The caller checks permission and keeps the record. It also serves the page `confirm/` below the game's own address.
"""

import secrets
from collections.abc import Sequence

from clubs.models import AuditEntry, User
from common.inputs import NAME_LIMIT, is_whole
from common.refusals import Problem, Refusal
from common.text import Text, signed
from scoring.engine.deal import FEWEST_PLAYING
from scoring.engine.facts import LARGEST_SCORE
from scoring.engine.rules import Rules
from scoring.models import Game, Seat
from scoring.services.adjustments import ADJUSTED, apply_adjustment
from scoring.services.change import changing
from scoring.services.games import begin_now, seat_game


def start_managed_game(*, names: Sequence[str], rules: Rules, length: int, time_zone: str, table_number: int) -> Game:
    game = Game(managed=True, table_number=table_number, length=length, time_zone=time_zone)
    game.rules = rules
    begin_now(game)
    return seat_game(game, [Seat(name=name[:NAME_LIMIT]) for name in names])


def steer(game: Game, **state: object) -> None:
    """Sets any of `length`, `deadline`, `locked` and `stopped`."""
    with changing(game, None) as change:
        if any(getattr(game, name) != value for name, value in state.items()):
            for name, value in state.items():
                setattr(game, name, value)
            change.finish()


def add_seat(game: Game, name: str) -> int:
    """Seats are only ever added, since a phone may hold unsent deals that name the others."""
    with changing(game, None) as change:
        index = len(change.seats)
        change.seats.append(game.seats.create(index=index, position=index, name=name[:NAME_LIMIT]))
        change.finish()
        return index


def vacate_seat(game: Game, index: int, *, away: bool) -> None:
    """A table with too few left to play ends."""
    with changing(game, None) as change:
        change.seats[index].away = away
        change.seats[index].save()
        game.stopped |= sum(not seat.away for seat in change.seats) < FEWEST_PLAYING
        change.finish()


def rename_seat(game: Game, index: int, name: str) -> None:
    with changing(game, None) as change:
        game.seats.filter(index=index).update(name=name[:NAME_LIMIT])
        change.finish()


def read_totals(value: object, seats: int) -> list[int]:
    if (
        not isinstance(value, list)
        or len(value) != seats
        or not all(is_whole(t) and abs(t) <= LARGEST_SCORE for t in value)
    ):
        raise Refusal(
            Problem("totals", "bad_totals", Text("Give a whole number for each of the %(n)s seats.", n=seats))
        )
    if total := sum(value):
        message = Text("The scores must add up to 0, but they add up to %(sum)s.", sum=signed(total))
        raise Refusal(Problem("totals", "scores_not_zero", message))
    return value


def replace_totals(game: Game, totals: Sequence[int], reason: str, author: User | None) -> None:
    """Ends and locks the game. Its deals stay as they were, and adjustments make up each difference."""
    with changing(game, author) as change:
        game.stopped = game.locked = True
        for seat, total in zip(change.seats, totals, strict=True):
            if amount := total - seat.total_with(seat.tally, over=True):
                made = game.adjustments.create(key=secrets.token_hex(8), seat=seat.index, amount=amount, reason=reason)
                apply_adjustment(change, made, ADJUSTED, amount)
        change.finish()


def discard_game(game_id: int) -> None:
    for game in Game.objects.filter(pk=game_id, managed=True):
        AuditEntry.objects.filter(subject=game.subject).delete()
        game.delete()
