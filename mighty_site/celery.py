"""The Celery app and its workers: inside the site's own process when there is no broker, or else on their own."""

import logging
import os
import threading
import time
from typing import Any

from celery import Celery, signals
from celery.worker import WorkController
from django.conf import settings
from django.core.management import CommandError
from django.db import close_old_connections, connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mighty_site.settings")

app = Celery("mighty")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # the current app is per thread, and requests run in a pool

logger = logging.getLogger(__name__)

RESTART_SECONDS = 1
_ONE_JOB_AT_A_TIME: dict[str, Any] = {
    "pool_cls": "solo",
    "concurrency": 1,
    "without_heartbeat": True,
    "without_mingle": True,
    "without_gossip": True,
}


def require_shared_services(what: str) -> None:
    if settings.EMBEDDED_WORKER:
        raise CommandError(f"{what} needs Redis, since the embedded broker is in one process: set CELERY_BROKER_URL.")
    if connection.vendor != "postgresql":
        raise CommandError(
            f"{what} needs PostgreSQL, since the embedded database is for one process: set DATABASE_URL."
        )


def start_embedded_worker() -> None:
    """A daemon, so that a long job never holds up Ctrl-C."""
    threading.Thread(target=_keep_working, args=[_embedded_worker()], name="worker", daemon=True).start()


def _embedded_worker() -> WorkController:
    worker: WorkController = app.WorkController(**_ONE_JOB_AT_A_TIME)
    return worker


def _keep_working(worker: WorkController) -> None:
    while True:
        try:
            worker.start()
        except BaseException:
            logger.exception("The worker failed.")
        logger.warning("The worker has stopped. Starting another.")
        connection.close()
        time.sleep(RESTART_SECONDS)
        worker = _embedded_worker()


def run_worker() -> int | None:
    """Until Ctrl-C or SIGTERM, which let the current job finish. Gives the exit status."""
    signals.setup_logging.connect(_keep_our_logging)
    signals.task_prerun.connect(_drop_lost_connection)
    worker = app.Worker(quiet=True, redirect_stdouts=False, **_ONE_JOB_AT_A_TIME)
    worker.start()
    status: int | None = worker.exitcode
    return status


def _keep_our_logging(**signal: object) -> None:
    """While this signal has a receiver, Celery leaves alone the formatter that masks secret links."""


def _drop_lost_connection(**signal: object) -> None:
    close_old_connections()
