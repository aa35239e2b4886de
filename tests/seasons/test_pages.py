import pytest

from tests.builders import NAMES, facts
from tests.club_builders import Society
from tests.scoring.pages.reading import error_beside, filled_in, submit, table_rows, words


@pytest.fixture
def aces(db, client):
    society = Society(public=True)
    society.sign_in(client)
    return society


def test_a_season_goes_from_its_form_to_the_hall_of_fame_and_back(aces, client):
    spring = {"name": "Spring", "starts": "2024-03-01", "ends": "2024-08-31", "min_deals": "1", "misdeal_cost": "3"}
    page = submit(client, aces.url + "seasons/new/", spring).url
    following = filled_in(client.get(aces.url + "seasons/new/"))
    assert [following[name] for name in spring] == ["", "2024-09-01", "2025-02-28", "1", "3"]
    game = aces.play(facts(), on="2024-04-01")
    assert game.public_id in client.get(page + "close/").text
    submit(client, page + "close/")
    assert "Champion Mina" in words(client.get(aces.url + "hall-of-fame/").text)
    assert error_beside(submit(client, page + "reopen/"), "reason") == "Fill this in."
    submit(client, page + "reopen/", {"reason": "A sheet was found"})
    aces.play(facts(), on="2024-04-02", players=["Yuri", *NAMES[1:]])
    shown = client.get(page)
    assert "A sheet was found" in shown.text
    assert {row[0]: row[3] for row in table_rows(shown, "figures changes")}["Yuri"] == "0 1"
    assert "Mina" not in client.get(aces.url + "hall-of-fame/").text


def test_closing_a_running_season_offers_to_end_it_early(aces, client):
    season = aces.season("Now", "2024-03-01", "2199-01-01")
    page = f"{aces.url}seasons/{season.pk}/close/"
    assert "Choose whether to end it early" in error_beside(client.post(page), "end_early")
    submit(client, page)
    assert aces.club.season_on(aces.club.today()) is None


def test_the_clubs_rules_say_that_a_running_seasons_win(aces, client):
    submit(client, aces.url + "rules/", {"misdeal_cost": "4"})
    assert aces.play().rules.misdeal_cost == 4
    season = aces.season("Now", "2024-03-01", "2199-01-01")
    assert f"seasons/{season.pk}/edit/" in client.get(aces.url + "rules/").text
