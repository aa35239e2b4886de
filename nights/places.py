"""Where people are. The seats of each table's present game say it, and nothing else does."""

from collections.abc import Iterable

from clubs.models import Player
from nights.models import Night, Table
from scoring.models import Game, Seat


def tables_in_use(tables: Iterable[Table]) -> dict[Table, Game]:
    return {table: table.game for table in tables if table.game}


def present_seats(tables: Iterable[Table]) -> dict[Table, list[Seat]]:
    """Clockwise, in one query."""
    by_game = {table.game_id: table for table in tables if table.game_id}
    found: dict[Table, list[Seat]] = {table: [] for table in by_game.values()}
    for seat in Seat.objects.filter(game__in=list(by_game), away=False).order_by("position"):
        found[by_game[seat.game_id]].append(seat)
    return found


def table_of(night: Night, player: Player) -> Table | None:
    seated = Table.objects.filter(night=night.pk or 0, game__seats__player=player, game__seats__away=False)
    return seated.select_related("game").first()


def can_undo_reshuffle(night: Night, tables: Iterable[Table]) -> bool:
    """While its tables still have the games that it gave them, and those are empty."""
    if not (night.last_reshuffle and night.is_open):
        return False
    games = {table.number: game for table, game in tables_in_use(tables).items()}
    return all(
        (game.pk == given and not game.row_count) if (game := games.get(number)) else given is None
        for number, _, given in night.last_reshuffle["tables"]
    )
