from datetime import timedelta

import pytest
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
