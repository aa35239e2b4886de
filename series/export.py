"""A series' standings as rows for a spreadsheet: the players, and then the universities."""

from collections.abc import Iterator

from django.http import HttpResponse

from common.csv_out import Row
from common.tabular.writing import FileType, download
from series.models import Series
from series.points import plain
from series.publishing import name_in, published
from series.results import Results


def standings_rows(results: Results) -> Iterator[Row]:
    legs, standings = results.legs, results.standings
    yield ["rank", "name", "university", "points", "kind", *(f"{leg.number}. {leg.name}" for leg in legs), "dropped"]
    for kind, rows in (("player", standings.players), ("university", standings.teams)):
        for row in rows:
            won = {one.leg: plain(one.points) for one in row.scores}
            dropped = " ".join(str(one.leg) for one in row.scores if not one.counted)
            by_leg = (won.get(leg.number) for leg in legs)
            yield [row.rank, name_in(row), row.team, plain(row.points), kind, *by_leg, dropped]


def standings_download(series: Series, file_type: FileType) -> HttpResponse:
    def write(results: Results) -> HttpResponse:
        return download(standings_rows(results), f"{series.name} standings", file_type)

    return published(series, f"standings.{file_type}", write)
