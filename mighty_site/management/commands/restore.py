from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from common.commands import MightyCommand
from mighty_site.backups.restoring import restore


class Command(MightyCommand):
    help = "Puts a backup into an empty data folder, or into the empty database that DATABASE_URL names."
    uses_database = False  # a refusal must leave the database as it was

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="made by `mighty backup`")

    def run(self, *, file: Path, **options: Any) -> None:
        restore(Path(file))
        self.stdout.write(f"Restored {file}")
