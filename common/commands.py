import io
import sys
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.base import OutputWrapper
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from common.refusals import Refusal


class MightyCommand(BaseCommand):
    """Prepares the database first, and turns a refusal into a sentence."""

    requires_system_checks = []
    uses_database = True

    def run(self, *args: Any, **options: Any) -> None:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # names and QR codes, whatever the locale
        try:
            if self.uses_database:
                executor = MigrationExecutor(connection)
                if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                    call_command("migrate", verbosity=0)
            self.run(**options)
        except Refusal as refusal:
            lines = (f"{problem.field}: " * bool(problem.field) + str(problem.message) for problem in refusal.problems)
            raise CommandError("\n".join(lines)) from refusal
        except DatabaseError as error:
            raise CommandError(f"The database cannot be used: {error}") from error

    def run_from_argv(self, argv: list[str]) -> None:
        self.stderr = _WithoutClassName(sys.stderr)
        super().run_from_argv(argv)


class _WithoutClassName(OutputWrapper):
    def write(self, msg: str = "", *args: Any, **kwargs: Any) -> None:
        super().write(msg.removeprefix("CommandError: "), *args, **kwargs)
