"""Asks for background work, and sees that it gets done. Asking only writes a row, so nothing waits for the broker."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from celery import shared_task
from django.db import close_old_connections, connection
from django.utils import timezone

from clubs.models import Job
from common.locks import one_at_a_time

POLL_SECONDS = 0.5
LEASE = timedelta(minutes=2)  # after which a job that is still not done is taken for lost

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Task:
    """A kind of job. `work` may run twice for one request, and must leave the same result."""

    name: str
    work: Callable[[int], None]
    delay: timedelta = timedelta()  # requests within it share one run
    catch_up: Callable[[], None] | None = None  # at start: asks for what a crash kept from being asked for

    def __post_init__(self) -> None:
        TASKS[self.name] = self

    def request(self, argument: int) -> None:
        if not Job.objects.filter(task=self.name, argument=argument, started=False).exists():
            job = Job(task=self.name, argument=argument, due_at=timezone.now() + self.delay)
            Job.objects.bulk_create([job], ignore_conflicts=True)

    def is_pending(self, argument: int) -> bool:
        return Job.objects.filter(task=self.name, argument=argument).exists()


TASKS: dict[str, Task] = {}


@shared_task(name="mighty.run_job")
def run_job(job_id: int) -> None:
    jobs = Job.objects.filter(pk=job_id)
    if jobs.update(started=True, due_at=timezone.now() + LEASE) and (job := jobs.first()):
        with one_at_a_time(f"job {job.task} {job.argument}"):
            if jobs.exists():  # another worker may have finished it while this one waited
                TASKS[job.task].work(job.argument)
                jobs.delete()


def dispatch() -> None:
    for job in Job.objects.filter(due_at__lte=timezone.now()).order_by("due_at"):
        claimed = Job.objects.filter(pk=job.pk, due_at=job.due_at)  # another web process may be as quick
        if claimed.update(due_at=timezone.now() + LEASE):
            try:
                run_job.apply_async((job.pk,), retry=False)
            except Exception:
                Job.objects.filter(pk=job.pk).update(due_at=job.due_at)
                raise


def recover(*, broker_was_lost: bool) -> None:
    if broker_was_lost:
        Job.objects.update(due_at=timezone.now())
    for task in TASKS.values():
        if task.catch_up:
            task.catch_up()


def start_dispatcher(*, broker_was_lost: bool) -> None:
    threading.Thread(target=_keep_dispatching, args=[broker_was_lost], name="jobs", daemon=True).start()


def _keep_dispatching(broker_was_lost: bool) -> None:
    recovered = failing = False
    while True:
        try:
            close_old_connections()
            if not recovered:
                recover(broker_was_lost=broker_was_lost)
                recovered = True
            dispatch()
            failing = False
        except Exception as error:
            if not failing:
                logger.warning("Background jobs are waiting: %s", error)
            failing = True
            connection.close()
        time.sleep(POLL_SECONDS)
