import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest

from benchmarks.imports import found_club
from tools.hosted import Worker
from tools.servers import POSTGRES_VARIABLE, Redis, new_database
from tools.site import Site


@pytest.fixture(scope="session")
def postgres_url():
    if POSTGRES_VARIABLE not in os.environ:
        pytest.skip("Needs PostgreSQL and Redis: run it with `python -m tools.servers pytest`.")
    return os.environ[POSTGRES_VARIABLE]


@pytest.fixture(scope="module")
def hosted(postgres_url, tmp_path_factory):
    """Two servers and a worker, started together on an empty database. Each has a port, so a test can choose."""
    with ExitStack() as stack:
        redis = stack.enter_context(Redis())
        env = {
            "DATABASE_URL": new_database(postgres_url),
            "CELERY_BROKER_URL": redis.url,
            "MIGHTY_SECRET_KEY": "k" * 50,
        }
        sites = [Site(tmp_path_factory.mktemp("web"), env) for _ in range(2)]
        worker = stack.enter_context(Worker(sites[0]))
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, sites))
        found_club(sites[0], "aces")
        webs = [stack.enter_context(httpx.Client(base_url=site.url, timeout=60, trust_env=False)) for site in sites]
        yield SimpleNamespace(sites=sites, webs=webs, redis=redis, worker=worker)
