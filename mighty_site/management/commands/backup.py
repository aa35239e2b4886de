from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from common.commands import MightyCommand
from common.database import prepare
from mighty_site.backups.saving import back_up


class Command(MightyCommand):
    help = "Writes a consistent copy of all the data to one file. The site can keep running."
    uses_database = False  # a backup taken before an upgrade must not be what migrates

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="an earlier backup of this name is replaced")

    def run(self, *, file: Path, **options: Any) -> None:
        if not MigrationRecorder(connection).applied_migrations():
            self.stderr.write("This site has no data yet. Check MIGHTY_DATA_DIR and DATABASE_URL if it should have.")
            prepare()
        back_up(Path(file))
        self.stdout.write(f"Backed up to {file}")
