from argparse import ArgumentParser
from typing import Any

from clubs.access import as_administrator
from common.commands import MightyCommand
from common.csv_out import csv_text
from common.inputs import read_name
from leaderboards.board import Board
from leaderboards.ratings import bring_up_to_date
from leaderboards.scope import Scope, no_such_season


class Command(MightyCommand):
    help = "Prints a club's table as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--club", required=True, metavar="SLUG")
        parser.add_argument("--season", metavar="NAME", help="all time unless given")

    def run(self, *, club: str, season: str | None, **options: Any) -> None:
        visit = as_administrator(club)
        scope = Scope(visit.club)
        if season is not None:
            if (found := visit.club.seasons.filter(name=read_name(season, "--season")).first()) is None:
                raise no_such_season()
            scope = Scope.of(found)
        bring_up_to_date(visit.club)
        self.stdout.write(csv_text(Board(visit, scope).csv_rows(), line_end="\n"), ending="")
