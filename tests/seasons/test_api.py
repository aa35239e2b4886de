import pytest

from tests.builders import facts
from tests.club_builders import Society

SPRING = {"name": "Spring", "starts": "2024-03-01", "ends": "2024-08-31"}


@pytest.fixture
def aces(db):
    return Society(public=True)


def test_a_season_is_closed_and_reopened_and_never_names_a_hidden_player(aces, client):
    season = f"seasons/{aces.api(client, 'POST', 'seasons/', SPRING).json()['id']}/"
    game, mina = aces.play(facts(), on="2024-04-01"), aces.players["Mina"].pk
    assert aces.api(client, "GET", season + "checklist/").json()["open_games"] == [game.public_id]
    assert aces.api(client, "POST", season + "close/").json()["awards"][0]["players"] == [{"id": mina, "name": "Mina"}]
    aces.api(client, "POST", season + "reopen/", {"reason": "Mina found a sheet"})
    aces.play(facts(), on="2024-04-02")
    aces.api(client, "POST", season + "close/")
    change = aces.api(client, "GET", season + "changes/").json()["results"][0]["changes"][0]
    assert (change["before"]["deals"], change["after"]["deals"]) == (1, 2)
    aces.api(client, "PATCH", f"players/{mina}/", {"hidden": True})
    for path in ("players/", f"players/{mina}/", "seasons/", season, season + "changes/", "hall-of-fame/"):
        public = aces.api(client, "GET", path, who="anonymous")
        assert (public.status_code, "Mina" in public.text) == (200, False)
        assert "Mina" in aces.api(client, "GET", path, who="member").text
    for page in (season, "hall-of-fame/"):
        assert "Mina" not in client.get(aces.url + page).text


def test_the_clubs_rules_are_set_and_read(aces, client):
    aces.api(client, "PUT", "rules/", {"rules": {"misdeal_cost": 2}})
    assert aces.api(client, "GET", "rules/").json()["rules"]["misdeal_cost"] == 2
