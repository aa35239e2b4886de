"""Separate workers, with a lease of two seconds in place of two minutes."""

import time

import httpx
import pytest

from tests.databases import database_of
from tests.hosted.helpers import wait_for
from tests.troubled_site import COMMAND, ask_for
from tools.hosted import Worker
from tools.servers import Redis, new_database
from tools.site import Site


@pytest.fixture
def site(postgres_url, tmp_path):
    with Redis() as redis:
        env = {"DATABASE_URL": new_database(postgres_url), "CELERY_BROKER_URL": redis.url}
        with Site(tmp_path, env, COMMAND) as site:
            yield site


def runs_of(site, name):
    return (path := site.folder / name).exists() and len(path.read_text().split())


def rows(site, where):
    with database_of(site) as database:
        return database.execute(f"SELECT task, failure FROM clubs_job WHERE {where}").fetchall()


def test_a_long_job_runs_once_and_keeps_no_other_worker_waiting(site):
    with Worker(site), Worker(site):
        ask_for(site, "linger")
        wait_for(lambda: runs_of(site, "linger-1"))
        ask_for(site, "linger")  # the same work again, which has to wait for the first run
        time.sleep(5)  # two leases and more
        ask_for(site, "succeed")
        wait_for(lambda: runs_of(site, "succeed-1"))
        assert runs_of(site, "linger-1") == 1
        (site.folder / "enough").touch()
        wait_for(lambda: not rows(site, "true"))
    assert runs_of(site, "linger-1") == 2


def test_a_worker_that_a_job_kills_is_replaced_and_the_job_is_set_aside(site):
    with Worker(site):
        ask_for(site, "kill")
        assert wait_for(lambda: rows(site, "set_aside")) == [("kill", "died")]
        ask_for(site, "succeed")
        wait_for(lambda: runs_of(site, "succeed-1"))
    assert runs_of(site, "kill-1") == 2


def test_a_worker_that_is_told_to_stop_finishes_its_job(site):
    with Worker(site) as worker:
        ask_for(site, "linger")
        wait_for(lambda: runs_of(site, "linger-1"))
        worker.process.terminate()
        time.sleep(6)  # longer than a web process is given
        (site.folder / "enough").touch()
        assert worker.process.wait(30) == 0
    assert rows(site, "true") == []


def test_the_site_is_unhealthy_until_a_worker_comes(site):
    def health():
        return httpx.get(f"{site.url}/healthz", trust_env=False, timeout=30).status_code

    ask_for(site, "succeed")
    assert health() == 503
    with Worker(site):
        wait_for(lambda: health() == 200)
