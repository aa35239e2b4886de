from typing import Any

from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.loader import MigrationLoader

from common.commands import refusals_as_sentences
from common.database import keeping_last_ids, refuse_if_later
from common.locks import one_at_a_time
from mighty_site.backups.saving import copy_before_migrating


class Command(migrate.Command):
    help = "Brings the database up to this release. The embedded one is copied first."

    def handle(self, *args: Any, **options: Any) -> None:
        database = connections[options["database"]]
        with refusals_as_sentences(), one_at_a_time("migrate"):  # several hosts may start at once
            loader = MigrationLoader(database)
            refuse_if_later(loader)
            is_embedded = database.alias == DEFAULT_DB_ALIAS and database.vendor == "sqlite"
            self.needs_copy = is_embedded and bool(loader.applied_migrations)
            with keeping_last_ids(database):
                super().handle(*args, **options)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if self.needs_copy and action in ("apply_start", "unapply_start"):
            self.needs_copy = False
            self.stderr.write(f"Copied the database to {copy_before_migrating()} before migrating.", style_func=str)
        super().migration_progress_callback(action, migration, fake)
