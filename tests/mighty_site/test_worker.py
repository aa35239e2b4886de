"""The real site's embedded worker, with jobs that go wrong in ways that a test's own process would not survive."""

import signal

import pytest

from tests.databases import database_of
from tests.hosted.helpers import wait_for
from tests.marks import not_on_windows, slow
from tests.troubled_site import COMMAND, ask_for
from tools.site import Site


def jobs_of(site):
    with database_of(site) as database:
        return database.execute("SELECT task, failure FROM clubs_job WHERE set_aside").fetchall()


@pytest.mark.parametrize("trouble", [slow("exhaust"), "end-the-worker"])
def test_jobs_go_on_after_one_that_would_end_the_worker(tmp_path, trouble):
    with Site(tmp_path, command=COMMAND) as site:
        ask_for(site, trouble)
        wait_for((tmp_path / f"{trouble}-1").exists)
        ask_for(site, "succeed")
        wait_for((tmp_path / "succeed-1").exists)


@pytest.mark.slow
@not_on_windows
def test_a_job_that_kills_the_site_is_set_aside_at_the_third_start(tmp_path):
    with Site(tmp_path, command=COMMAND) as site:
        ask_for(site, "kill")
        assert site.process.wait(60) == -signal.SIGKILL
        assert site.run("serve", "--port", "0").returncode == -signal.SIGKILL
        site.start()
        assert wait_for(lambda: jobs_of(site)) == [("kill", "died")]
        ask_for(site, "succeed")
        wait_for((tmp_path / "succeed-1").exists)


@pytest.mark.slow
def test_jobs_that_the_first_release_queued_or_began_still_run(tmp_path):
    site = Site(tmp_path, command=COMMAND)
    site.run("migrate", "clubs", "0001").check_returncode()
    with database_of(site) as database:
        database.execute(
            "INSERT INTO clubs_job (task, argument, due_at, started)"
            " VALUES ('succeed', 1, '2020-01-01 00:00:00', false), ('succeed', 2, '2200-01-01 00:00:00', true)"
        )
    with site:
        wait_for(lambda: len(list(tmp_path.glob("succeed-*"))) == 2)
