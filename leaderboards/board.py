"""A table as one visitor may see it: frozen if its season is closed, named, and in the order asked for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum

from django.http import HttpResponse

from clubs.access import Visit
from clubs.models import Player
from common.inputs import read_choice
from common.tabular.writing import FileType, download
from leaderboards.models import Closing
from leaderboards.scope import Scope
from leaderboards.table import PlayerRow, live_rows, rows_from, stored_ratings, with_form

CSV_COLUMNS = ("rank", "player", "deals", "total", "average", "rating", "rating_error")


class Order(StrEnum):
    RANK = "rank"
    NAME = "name"
    TOTAL = "total"
    DEALS = "deals"
    AVERAGE = "average"
    RATING = "rating"
    MADE = "made"
    FORM = "form"


_FIGURES: dict[Order, Callable[[PlayerRow], float | None]] = {
    Order.TOTAL: lambda row: row.total,
    Order.DEALS: lambda row: row.deals,
    Order.AVERAGE: lambda row: row.average,
    Order.RATING: lambda row: row.rating,
    Order.MADE: lambda row: row.made,
    Order.FORM: lambda row: sum(row.form),
}


@dataclass(frozen=True)
class ShownPlayer:
    id: int
    name: str
    has_page: bool


@dataclass(frozen=True)
class BoardRow:
    player: ShownPlayer
    row: PlayerRow


def as_seen(visit: Visit, player: Player) -> ShownPlayer:
    return ShownPlayer(player.pk, visit.name_of(player), visit.may_name(player))


def people(visit: Visit) -> dict[int, ShownPlayer]:
    """By id. A player who has been merged stands for the one who was kept."""
    players = {player.pk: player for player in Player.objects.filter(club=visit.club).order_by()}

    def person(player: Player) -> ShownPlayer:
        while player.merged_into_id:
            player = players[player.merged_into_id]
        return as_seen(visit, player)

    return {pk: person(player) for pk, player in players.items()}


class Board:
    def __init__(self, visit: Visit, scope: Scope, order: Order = Order.RANK, *, reverse: bool = False) -> None:
        self.scope = scope
        frozen = scope.season and scope.season.closed and not scope.rules_key
        self.closing = Closing.objects.filter(season=scope.season).first() if frozen else None
        rows = rows_from(self.closing.table) if self.closing else live_rows(scope)
        self._has_form = self.closing is not None
        if order is Order.FORM and not self._has_form:
            rows, self._has_form = with_form(rows, scope), True
        named = people(visit)
        lines = [BoardRow(named[row.player_id], row) for row in rows if row.player_id in named]
        self.lines = _ordered(lines, order, reverse)

    @property
    def too_many_to_rate(self) -> bool:
        unrated = all(line.row.rating is None for line in self.lines)
        return unrated and bool(stored_ratings(self.scope).values_list("too_many", flat=True).first())

    def with_form(self, lines: Sequence[BoardRow]) -> list[BoardRow]:
        """For the lines of one page."""
        if self._has_form:
            return list(lines)
        rows = with_form([line.row for line in lines], self.scope)
        return [replace(line, row=row) for line, row in zip(lines, rows, strict=True)]

    def csv_rows(self, *more: str) -> Iterator[Sequence[object]]:
        """`more` names other fields of a row."""
        yield (*CSV_COLUMNS, *more)
        for line in self.lines:
            row = line.row
            figures = map(_two_places, (row.average, row.rating, row.rating_error))
            yield (row.rank, line.player.name, row.deals, row.total, *figures, *(getattr(row, name) for name in more))


def _ordered(lines: list[BoardRow], order: Order, reverse: bool) -> list[BoardRow]:
    """Highest first, or A to Z. Except by name, the unranked and those with no figure stay at the end."""
    if order is Order.NAME:
        return sorted(lines, key=lambda line: line.player.name.casefold(), reverse=reverse)
    figure = _FIGURES.get(order, _FIGURES[Order.TOTAL])

    def key(line: BoardRow) -> tuple[bool, bool, float]:
        value = figure(line.row)
        return line.row.rank is None, value is None, (value or 0) * (1 if reverse else -1)

    return sorted(lines, key=key)


def _two_places(figure: float | None) -> Decimal | None:
    """A number and not text, so that a minus sign is not taken for a formula. Adding 0 turns -0.00 into 0.00."""
    return None if figure is None else Decimal(f"{figure:.2f}") + 0


def read_order(query: Mapping[str, str]) -> tuple[Order, bool]:
    """From `sort`, where a leading "-" turns the order round."""
    given = query.get("sort") or Order.RANK
    return read_choice(given.removeprefix("-"), "sort", Order), given.startswith("-")


def board_download(board: Board, file_type: FileType) -> HttpResponse:
    scope = board.scope
    stem = f"{scope.club.slug}-{scope.season or 'table'}"
    return download(board.csv_rows("games", "declared", "made"), stem, file_type)
