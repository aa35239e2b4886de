"""A table as one visitor may see it: frozen if its season is closed, named, and in the order asked for."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from django.http import HttpResponse

from clubs.access import Visit
from clubs.models import Player
from clubs.short_names import Namesakes
from common.inputs import read_choice, tidy
from common.tabular.writing import FileType, download
from leaderboards.columns import COLUMNS, column_named, page_columns
from leaderboards.models import Closing
from leaderboards.rows import PlayerRow
from leaderboards.scope import Scope
from leaderboards.table import live_rows, rows_from, stored_ratings, with_form

# Programs read files by position, so these keep their places and every other column comes after them.
CSV_COLUMNS = ("rank", "player", "deals", "total", "average", "rating", "rating_error")
_ONLY_IN_DOWNLOADS = ("games", "declared", "made")

BY_RANK, BY_NAME = "rank", "name"


def sort_orders() -> type[StrEnum]:
    """What a table can be sorted by: anything that has a heading on its page."""
    return _enum_of(BY_RANK, BY_NAME, *(column.name for column in page_columns()))


@cache
def _enum_of(*names: str) -> type[StrEnum]:
    return StrEnum("Order", {name.upper(): name for name in names})  # type: ignore[return-value]


Order = sort_orders()


@dataclass(frozen=True)
class ShownPlayer:
    id: int
    name: str  # with the label, as files and the API give it
    has_page: bool
    label: str = ""  # empty if the reader may not know the name
    short_name: str = ""  # for pages: with the label only if the reader can see a namesake


@dataclass(frozen=True)
class BoardRow:
    player: ShownPlayer
    row: PlayerRow


def as_seen(visit: Visit, player: Player, namesakes: Namesakes | None = None) -> ShownPlayer:
    name = visit.name_of(player)
    if not visit.may_name(player):
        return ShownPlayer(player.pk, name, has_page=False, short_name=name)
    short_name = namesakes.short_name(player) if namesakes else name
    return ShownPlayer(player.pk, name, has_page=True, label=player.label, short_name=short_name)


def people(visit: Visit) -> dict[int, ShownPlayer]:
    """By id. A player who has been merged stands for the one who was kept."""
    players = {player.pk: player for player in Player.objects.filter(club=visit.club).order_by()}
    namesakes = Namesakes(one.name for one in players.values() if visit.may_name(one) and not one.merged_into_id)

    def person(player: Player) -> ShownPlayer:
        while player.merged_into_id:
            player = players[player.merged_into_id]
        return as_seen(visit, player, namesakes)

    return {pk: person(player) for pk, player in players.items()}


class Board:
    """`label` narrows `lines` to the players who have it. They keep their ranks in the whole club."""

    def __init__(
        self, visit: Visit, scope: Scope, order: str = BY_RANK, *, reverse: bool = False, label: str = ""
    ) -> None:
        self.scope, self.order, self.reverse, self.label = scope, order, reverse, label
        frozen = scope.season and scope.season.closed and not scope.rules_key
        self.closing = Closing.objects.filter(season=scope.season).first() if frozen else None
        self.people = people(visit)
        rows = _stored_rows(self.closing, scope, self.people) if self.closing else live_rows(scope)
        self._has_form = self.closing is not None
        if order == "form" and not self._has_form:
            rows, self._has_form = with_form(rows, scope), True
        self.by_rank = [BoardRow(self.people[row.player_id], row) for row in rows if row.player_id in self.people]
        self.lines = _ordered([line for line in self.by_rank if label in ("", line.player.label)], order, reverse)

    def line_of(self, player_id: int) -> BoardRow | None:
        """Whatever the label. Of a player who is listed twice, it is the higher line."""
        return next((line for line in self.by_rank if line.player.id == player_id), None)

    @property
    def ranked(self) -> int:
        return sum(line.row.rank is not None for line in self.by_rank)

    @property
    def labels(self) -> list[str]:
        return sorted({line.player.label for line in self.by_rank} - {""})

    @property
    def listed_twice(self) -> list[ShownPlayer]:
        """Those who were two players when the season closed, and have been merged since."""
        return [player for player, lines in Counter(line.player for line in self.by_rank).items() if lines > 1]

    @property
    def too_many_to_rate(self) -> bool:
        unrated = all(line.row.rating is None for line in self.by_rank)
        return unrated and bool(stored_ratings(self.scope).values_list("too_many", flat=True).first())

    def with_form(self, lines: Sequence[BoardRow]) -> list[BoardRow]:
        """For the lines of one page."""
        if self._has_form:
            return list(lines)
        rows = with_form([line.row for line in lines], self.scope)
        return [replace(line, row=row) for line, row in zip(lines, rows, strict=True)]

    def csv_rows(self, *more: str) -> Iterator[Sequence[object]]:
        """The heading, and then each line. `more` names other fields of a row."""
        first = [column_named(name) for name in CSV_COLUMNS[2:]]
        placed = {*CSV_COLUMNS, *_ONLY_IN_DOWNLOADS, *more}
        last = [column for column in COLUMNS if column.format.in_file and column.name not in placed]
        yield (*CSV_COLUMNS, *more, *(column.name for column in last))
        for line in self.lines:
            row = line.row
            yield (
                row.rank,
                line.player.name,
                *(column.in_file(row) for column in first),
                *map(row.figure, more),
                *(column.in_file(row) for column in last),
            )


def _stored_rows(closing: Closing, scope: Scope, named: Mapping[int, ShownPlayer]) -> list[PlayerRow]:
    """A table from before movement was stored takes it from the games, wherever they still give the same rank."""
    rows = rows_from(closing.table)
    if all("moved" in row for row in closing.table):
        return rows
    gained = {(row.player_id, row.rank): row.moved for row in live_rows(scope)}
    return [
        replace(row, moved=gained.get((named[row.player_id].id, row.rank))) for row in rows if row.player_id in named
    ]


def _ordered(lines: list[BoardRow], order: str, reverse: bool) -> list[BoardRow]:
    """Highest first, or A to Z. Except by name, the unranked and those with no figure stay at the end."""
    if order == BY_NAME:
        return sorted(lines, key=lambda line: line.player.name.casefold(), reverse=reverse)
    column = column_named("total" if order == BY_RANK else order)

    def key(line: BoardRow) -> tuple[bool, bool, float]:
        value = column.sorts_as(line.row)
        return line.row.rank is None, value is None, (value or 0) * (1 if reverse else -1)

    return sorted(lines, key=key)


def read_order(query: Mapping[str, str]) -> tuple[str, bool]:
    """From `sort`, where a leading "-" turns the order round."""
    given = query.get("sort") or BY_RANK
    return read_choice(given.removeprefix("-"), "sort", sort_orders()), given.startswith("-")


def read_board(visit: Visit, scope: Scope, query: Mapping[str, str]) -> Board:
    """From `sort` and `label`."""
    order, reverse = read_order(query)
    return Board(visit, scope, order, reverse=reverse, label=tidy(query.get("label", "")))


def board_download(board: Board, file_type: FileType) -> HttpResponse:
    scope = board.scope
    stem = f"{scope.club.slug}-{scope.season or 'table'}"
    return download(board.csv_rows(*_ONLY_IN_DOWNLOADS), stem, file_type)
