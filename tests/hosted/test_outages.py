"""`serve --processes 2` and a worker, on a PostgreSQL that the tests may stop."""

import signal
import socket
from types import SimpleNamespace

import httpx
import psutil
import pytest

from benchmarks.imports import found_club
from tests.hosted.helpers import Club, keys_in, save, wait_for
from tools.hosted import Worker
from tools.servers import Postgres, Redis
from tools.site import Site


@pytest.fixture(scope="module")
def own(postgres_url, tmp_path_factory):
    with Postgres() as postgres, Redis() as redis:
        site = Site(tmp_path_factory.mktemp("web"), {"DATABASE_URL": postgres.url, "CELERY_BROKER_URL": redis.url})
        site.options = ["--processes", "2"]
        with Worker(site), site:
            found_club(site, "aces")
            with httpx.Client(base_url=site.url, headers={"Connection": "close"}, timeout=60, trust_env=False) as web:
                yield SimpleNamespace(postgres=postgres, site=site, web=web)


def test_without_postgres_a_save_fails_and_its_retry_is_stored_once_and_rated(own):
    club = Club(own.web)
    game = club.start_game()
    save(own.web, game, 1).raise_for_status()
    wait_for(lambda: club.leader()["rating"] and not club("GET", "leaderboard/")["ratings_updating"])
    own.postgres.stop()
    try:
        assert save(own.web, game, 2).is_server_error
        assert own.web.get("/healthz").status_code == 503
    finally:
        own.postgres.start()
    assert [save(own.web, game, 2).status_code for _ in range(2)] == [201, 200]
    assert keys_in(own.web, game) == ["d1", "d2"]
    wait_for(lambda: club.leader()["rating"] == pytest.approx(12 / 22))


def children_of(site):
    return {child.pid for child in psutil.Process(site.process.pid).children()}


def test_a_web_process_that_dies_is_replaced(own):
    victim, survivor = children_of(own.site)
    psutil.Process(victim).kill()
    assert own.web.get("/healthz").status_code == 200
    [_] = wait_for(lambda: children_of(own.site) - {victim, survivor})
    assert survivor in children_of(own.site)


@pytest.mark.parametrize(("how", "status"), [("SIGTERM", 0), ("SIGKILL", -9)])
def test_the_web_processes_end_with_their_parent(own, how, status):
    own.site.stop(signal.Signals[how])
    assert own.site.process.returncode == status
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.1", own.site.port)) != 0
    own.site.start()
