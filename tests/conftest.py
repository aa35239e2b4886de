import os

import pytest
from django.core.cache import cache

from tools.servers import POSTGRES_VARIABLE, new_database
from tools.site import Site


def _database():
    """A real server uses the kind of database that the tests do."""
    postgres = os.environ.get(POSTGRES_VARIABLE)
    return {"DATABASE_URL": new_database(postgres)} if postgres else {}


@pytest.fixture(autouse=True)
def _fresh_cache():
    cache.clear()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A real server that tests share. It must log nothing, since all that it logs is errors."""
    with Site(tmp_path_factory.mktemp("site"), _database()) as site:
        yield site
    assert site.log.read_text() == ""


@pytest.fixture
def own_site(tmp_path):
    """A real server that a test may stop or kill."""
    with Site(tmp_path / "site", _database()) as site:
        yield site
