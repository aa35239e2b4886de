import os
import sys
from typing import Any

from common.commands import MightyCommand
from mighty_site.celery import require_shared_services, run_worker
from mighty_site.server.processes import supervise


class Command(MightyCommand):
    help = "Runs background jobs for a site on PostgreSQL and Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        require_shared_services("A separate worker")
        super().handle(*args, **options)

    def run(self, **options: Any) -> None:
        if hasattr(os, "fork"):
            # In a child, so that a job which gets its process killed leaves someone to start another.
            supervise(1, _work, self.announce, kind="worker", stop_seconds=None)
        else:
            self.announce()
            _work()

    def announce(self) -> None:
        self.stdout.write("The worker is waiting for jobs. Stop with Ctrl-C.")
        self.stdout.flush()


def _work() -> None:
    sys.exit(run_worker())
