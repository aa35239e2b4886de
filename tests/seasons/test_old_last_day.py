"""Reopening a season that was ended early."""

from datetime import timedelta

import pytest

from tests.builders import facts
from tests.club_builders import Society
from tests.scoring.pages.reading import error_beside, filled_in, submit

REASON = {"reason": "Closed by mistake"}


@pytest.fixture
def aces(db, client):
    society = Society()
    society.sign_in(client)
    return society


@pytest.fixture
def day(aces):
    today = aces.club.today()
    return lambda later: str(today + timedelta(days=later))


@pytest.fixture
def season(aces, client, day):
    """Was to run for 30 more days, and was ended yesterday."""
    path = f"seasons/{aces.season('Autumn', day(-9), day(30)).pk}/"
    closed = aces.api(client, "POST", path + "close/", {"end_early": True}).json()
    assert (closed["ends"], closed["planned_ends"]) == (day(-1), day(30))
    return path


def state(aces, client, season):
    found = aces.api(client, "GET", season).json()
    return found["closed"], found["ends"], found["planned_ends"]


def test_the_page_offers_the_old_last_day_and_the_games_since_then_count(aces, client, season, day):
    aces.play(facts())
    submit(client, aces.url + season + "reopen/", REASON)
    assert state(aces, client, season) == (False, day(30), None)
    table = aces.api(client, "GET", f"leaderboard/?season={season.split('/')[1]}").json()
    assert [row["deals"] for row in table["results"]] == [1] * 5


def test_an_offer_that_is_declined_is_made_again_after_the_next_closing(aces, client, season, day):
    submit(client, aces.url + season + "reopen/", REASON | {"ends": ""})
    assert state(aces, client, season) == (False, day(-1), day(30))
    aces.api(client, "POST", season + "close/")
    assert filled_in(client.get(aces.url + season + "reopen/"))["ends"] == day(30)


def test_a_script_that_gives_no_day_leaves_it_and_a_new_last_day_ends_the_offer(aces, client, season, day):
    assert aces.api(client, "POST", season + "reopen/", REASON).json()["ends"] == day(-1)
    assert aces.api(client, "PATCH", season, {"name": "Fall"}).json()["planned_ends"] == day(30)
    assert aces.api(client, "PATCH", season, {"ends": day(5)}).json()["planned_ends"] is None


def test_the_offer_stops_before_a_later_season(aces, client, season, day):
    aces.season("Spring", day(20), day(90))
    aces.season("Winter", day(10), day(19))
    submit(client, aces.url + season + "reopen/", REASON)
    assert state(aces, client, season) == (False, day(9), None)


def test_a_season_that_has_taken_every_day_is_named_and_a_stale_page_changes_nothing(aces, client, season, day):
    page = aces.url + season + "reopen/"
    stale = filled_in(client.get(page)) | REASON
    aces.season("Winter", day(0), day(90))
    assert "This overlaps Winter" in error_beside(client.post(page, stale), "ends")
    assert state(aces, client, season) == (True, day(-1), day(30))
    fresh = client.get(page)
    assert "Winter now has the days" in fresh.text
    assert "ends" not in filled_in(fresh)


def test_an_old_last_day_that_has_passed_is_offered_but_not_chosen(aces, client, season, day):
    aces.club.seasons.update(ends=day(-5), planned_ends=day(-2))
    page = client.get(aces.url + season + "reopen/")
    assert f'value="{day(-2)}"' in page.text
    assert filled_in(page)["ends"] == ""


def test_reopening_is_refused_whole_for_an_earlier_day_or_one_that_is_no_day(aces, client, season, day):
    for ends in (day(-2), "soon", True):
        refused = aces.api(client, "POST", season + "reopen/", REASON | {"ends": ends})
        assert (refused.status_code, refused.json()["errors"][0]["field"]) == (400, "ends")
    assert state(aces, client, season) == (True, day(-1), day(30))
