import sys
from typing import Any

from common.commands import MightyCommand
from mighty_site.celery import require_shared_services, run_worker


class Command(MightyCommand):
    help = "Runs background jobs for a site on PostgreSQL and Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        require_shared_services("A separate worker")
        super().handle(*args, **options)

    def run(self, **options: Any) -> None:
        self.stdout.write("The worker is waiting for jobs. Stop with Ctrl-C.")
        self.stdout.flush()
        sys.exit(run_worker())
