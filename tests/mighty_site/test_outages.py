import errno

import pytest
from django.db import IntegrityError, InterfaceError

from tests.builders import Table, facts, refusal
from tests.releases.samples import client_of
from tools.site import Site

resource = pytest.importorskip("resource")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process's files")
def test_a_deal_that_meets_a_full_disk_is_not_called_saved_and_its_retry_is_stored_once(tmp_path):
    with Site(tmp_path) as site, client_of(site) as web:
        table = Table(web, facts())
        usual = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        failed = table.send("d2", number=2)
        assert refusal(failed) == (503, (None, "unavailable"))
        assert failed.headers["Retry-After"] == "5"
        assert table.keys == ["d1"]

        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, usual)
        assert [table.send("d2", number=2).status_code for _ in range(2)] == [201, 200]
    with site, client_of(site) as table.client:
        assert (table.keys, table.totals) == (["d1", "d2"], [12, -6, -6, 6, -6])


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (InterfaceError("connection already closed"), 503),
        (OSError(errno.ENOSPC, "No space left on device"), 503),
        (OSError(errno.ENOENT, "No such file or directory"), 500),
        (IntegrityError(), 500),
    ],
)
def test_a_page_tells_an_outage_from_a_bug(client, monkeypatch, error, status):
    def fail(request):
        raise error

    monkeypatch.setattr("home.pages.front.recent_games", fail)
    client.raise_request_exception = False
    page = client.get("/")
    assert page.status_code == status
    assert "unsent ones stay on your phone" in page.text
