import io
import time
from contextlib import suppress
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import OperationalError
from django.utils import timezone

from clubs import jobs
from clubs.models import Job

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def sent(monkeypatch):
    """The ids that the broker has been given."""
    ids = []
    monkeypatch.setattr(jobs, "TASKS", {})
    monkeypatch.setattr(jobs.run_job, "apply_async", lambda arguments, **options: ids.extend(arguments))
    return ids


def work_off(sent):
    jobs.dispatch()
    while sent:
        jobs.run_job(sent.pop(0))


def let_time_pass():
    Job.objects.update(due_at=timezone.now() - timedelta(seconds=1))


def test_a_burst_of_requests_causes_one_run_after_the_delay(sent):
    done = []
    task = jobs.Task("count", done.append, delay=timedelta(hours=1))
    for argument in (7, 7, 7, 8):
        task.request(argument)
    work_off(sent)
    assert (done, task.is_pending(7)) == ([], True)
    let_time_pass()
    work_off(sent)
    assert (sorted(done), task.is_pending(7)) == ([7, 8], False)


def test_a_request_made_during_a_run_causes_another(sent):
    done = []

    def work(argument):
        if not done:
            task.request(argument)
        done.append(argument)

    task = jobs.Task("count", work)
    task.request(7)
    work_off(sent)
    work_off(sent)
    assert done == [7, 7]


def test_a_job_is_handed_over_once_and_a_repeated_message_does_nothing(sent):
    done = []
    jobs.Task("count", done.append).request(7)
    jobs.dispatch()
    jobs.dispatch()
    [job] = sent
    jobs.run_job(job)
    jobs.run_job(job)
    assert done == [7]


def test_a_job_that_fails_is_tried_again_when_its_lease_ends(sent):
    divisors = [1, 0]
    task = jobs.Task("divide", lambda argument: argument / divisors.pop())
    task.request(7)
    with pytest.raises(ZeroDivisionError):
        work_off(sent)
    work_off(sent)
    assert task.is_pending(7)
    let_time_pass()
    work_off(sent)
    assert not task.is_pending(7)


def test_a_job_that_the_broker_refuses_stays_due(sent, monkeypatch):
    def refuse(*arguments, **options):
        raise ConnectionError

    jobs.Task("count", print).request(7)
    with monkeypatch.context() as patch:
        patch.setattr(jobs.run_job, "apply_async", refuse)
        with pytest.raises(ConnectionError):
            jobs.dispatch()
    jobs.dispatch()
    assert len(sent) == 1


@pytest.mark.parametrize(("broker_was_lost", "expected"), [(True, [7, 8]), (False, [8])])
def test_a_start_catches_up_and_sends_again_what_a_lost_broker_held(sent, broker_was_lost, expected):
    done = []
    task = jobs.Task("count", done.append, catch_up=lambda: task.request(8))
    task.request(7)
    jobs.dispatch()
    sent.clear()
    jobs.recover(broker_was_lost=broker_was_lost)
    work_off(sent)
    assert sorted(done) == expected


def failing(error, runs):
    def work(argument):
        runs.append(argument)
        raise error

    return jobs.Task("fail", work)


def keep_trying(sent):
    """SystemExit stands for the death of the process: nothing in the worker gets to react to it."""
    for _ in range(6):
        let_time_pass()
        with suppress(ZeroDivisionError, SystemExit):
            work_off(sent)


@pytest.mark.parametrize(
    ("error", "tries", "failure"),
    [(ZeroDivisionError, 3, "error"), (MemoryError, 2, "memory"), (SystemExit, 2, "died")],
)
def test_a_job_that_keeps_failing_is_set_aside_even_from_a_restart_and_others_run(sent, error, tries, failure):
    runs, done = [], []
    task = failing(error, runs)
    task.request(7)
    jobs.Task("count", done.append).request(8)
    keep_trying(sent)
    jobs.recover(broker_was_lost=True)
    keep_trying(sent)
    assert (len(runs), done) == (tries, [8])
    assert (task.is_pending(7), task.is_set_aside(7), Job.objects.get().failure) == (False, True, failure)


@pytest.mark.parametrize(("error", "more"), [(ZeroDivisionError, 1), (MemoryError, 0), (SystemExit, 0)])
def test_a_new_request_tries_again_only_what_harms_nobody_else(sent, error, more):
    task = failing(error, runs := [])
    task.request(7)
    keep_trying(sent)
    runs.clear()
    task.request(7)
    keep_trying(sent)
    assert (len(runs), Job.objects.get().set_aside) == (more, True)


def test_a_request_at_every_start_earns_a_deadly_job_no_more_tries(sent):
    task = failing(SystemExit, runs := [])
    for _ in range(5):
        task.request(7)
        with suppress(SystemExit):
            jobs.run_job(Job.objects.get(started=False).pk)
    assert (len(runs), task.is_set_aside(7)) == (2, True)


def test_the_command_lists_what_is_set_aside_and_tries_it_again(sent):
    failing(MemoryError, []).request(7)
    keep_trying(sent)
    task = jobs.Task("fail", (done := []).append)
    call_command("jobs", stdout=(listed := io.StringIO()))
    assert (listed.getvalue(), task.is_pending(7)) == ("fail 7: tried 2 times. The server ran out of memory.\n", False)
    call_command("jobs", "--try-again", stdout=io.StringIO())
    work_off(sent)
    assert (done, Job.objects.exists()) == ([7], False)


@pytest.mark.django_db(transaction=True)
def test_a_long_job_keeps_its_lease(sent, monkeypatch):
    monkeypatch.setattr(jobs, "LEASE", timedelta(seconds=0.2))
    leases = set()

    def work(argument):
        for _ in range(2000):
            with suppress(OperationalError):  # the tests' SQLite is in memory, where a reader does not wait its turn
                leases.add(Job.objects.get().due_at)
            if len(leases) == 3:
                return
            time.sleep(0.01)

    jobs.Task("long", work).request(7)
    work_off(sent)
    assert len(leases) == 3


def test_the_site_is_unhealthy_while_no_worker_takes_a_job(sent, client):
    def health():
        return client.get("/healthz").status_code, client.get("/healthz?only=database").status_code

    seen = []
    jobs.Task("long", lambda argument: seen.append(health())).request(7)
    jobs.Task("count", seen.append).request(8)
    assert health() == (200, 200)
    Job.objects.update(waits_from=timezone.now() - timedelta(seconds=61))
    jobs.dispatch()
    assert health() == (503, 200)
    work_off(sent)
    assert (seen, health()) == ([(200, 200), 8], (200, 200))  # a queue behind a busy worker is no outage


def test_a_job_that_is_set_aside_leaves_the_site_healthy(sent, client):
    failing(MemoryError, []).request(7)
    keep_trying(sent)
    Job.objects.update(waits_from=timezone.now() - timedelta(days=1))
    assert client.get("/healthz").status_code == 200
