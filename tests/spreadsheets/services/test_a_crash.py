import time

import httpx
import pytest

from benchmarks.imports import found_club
from tests.databases import database_of
from tests.import_builders import long_sheet

pytestmark = pytest.mark.slow

DEALS = 6000


def wait_for(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("It never happened.")


def test_an_import_that_is_killed_half_way_shows_nothing_and_then_resumes(own_site):
    def count(rows):
        with database_of(own_site) as database:
            return database.execute(f"SELECT COUNT(*) FROM {rows}").fetchone()[0]

    headers = found_club(own_site, "aces")
    url = f"{own_site.url}/api/v1/clubs/aces/imports/"
    httpx.post(url, files={"file": long_sheet(DEALS).encode()}, headers=headers, timeout=30).raise_for_status()
    wait_for(lambda: count("spreadsheets_import WHERE state = 'preview'"))
    httpx.post(f"{url}1/start/", headers=headers).raise_for_status()
    wait_for(lambda: count("scoring_deal"))
    own_site.kill()
    assert 0 < count("scoring_deal") < DEALS
    assert (count("scoring_game WHERE club_id IS NOT NULL"), count("clubs_player")) == (0, 0)

    own_site.start()
    wait_for(lambda: count("scoring_game WHERE club_id IS NOT NULL"))
    assert (count("scoring_deal"), count("scoring_game WHERE club_id IS NULL"), count("clubs_player")) == (DEALS, 0, 5)
    wait_for(lambda: not any((own_site.folder / "imports").iterdir()))
