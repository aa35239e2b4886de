from argparse import ArgumentParser
from typing import Any

from clubs.access import as_administrator
from common.commands import MightyCommand
from common.csv_out import csv_text
from leaderboards.board import Board
from leaderboards.ratings import bring_up_to_date
from leaderboards.scope import scope_named


class Command(MightyCommand):
    help = "Prints a club's table as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--club", required=True, metavar="SLUG")
        parser.add_argument("--season", metavar="NAME", help="all time unless given")

    def run(self, *, club: str, season: str | None, **options: Any) -> None:
        visit = as_administrator(club)
        scope = scope_named(visit.club, season)
        bring_up_to_date(visit.club)
        self.stdout.write(csv_text(Board(visit, scope).csv_rows(), line_end="\n"), ending="")
