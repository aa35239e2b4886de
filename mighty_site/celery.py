"""The Celery app, and the worker that runs inside the site's own process when there is no broker."""

import os
import threading

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mighty_site.settings")

app = Celery("mighty")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # the current app is per thread, and requests run in a pool


def start_embedded_worker() -> None:
    """A daemon, so that a long job never holds up Ctrl-C."""
    worker = app.WorkController(
        pool_cls="solo", concurrency=1, without_heartbeat=True, without_mingle=True, without_gossip=True
    )
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
