import pytest

from tests.builders import facts, refusal
from tests.club_builders import Society

SPRING = {"name": "Spring", "starts": "2024-03-01", "ends": "2024-08-31"}


@pytest.fixture
def aces(db):
    return Society(public=True)


def test_players_are_added_merged_brought_back_and_deleted(aces, client):
    added = aces.api(client, "POST", "players/", {"names": ["Mina", {"name": "Mina", "label": "22"}]}).json()
    assert [[one["label"] for one in added[part]] for part in ("added", "known")] == [["22"], [""]]
    path, into = f"players/{added['added'][0]['id']}/", {"into": aces.players["Mina"].pk}
    assert aces.api(client, "POST", path + "claim/", who="member").json()["yours"]
    assert not aces.api(client, "POST", path + "merge/", into | {"preview": True}).json()["merged"]
    assert aces.api(client, "POST", path + "merge/", into).json()["merged"]
    assert aces.api(client, "GET", path).status_code == 404
    assert aces.api(client, "GET", "merges/").json()["results"][0]["name"] == "Mina (22)"
    assert aces.api(client, "POST", path + "unmerge/").json()["claimed"]
    assert aces.api(client, "DELETE", path).status_code == 204
    assert aces.api(client, "GET", "players/").json()["count"] == 5


def test_a_member_may_add_only_a_guest(aces, client):
    assert aces.api(client, "POST", "players/", {"name": "Yuri", "status": "guest"}, "member").status_code == 201
    for body in ({"name": "Bora"}, {"names": ["Bora"]}):
        assert refusal(aces.api(client, "POST", "players/", body, "member")) == (403, (None, "organisers_only"))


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


def test_another_clubs_players_and_seasons_are_not_found(aces, client):
    other = Society("kings")
    player, season = other.players["Mina"].pk, other.season(**SPRING).pk
    assert aces.api(client, "PATCH", f"players/{player}/", {"name": "X"}).status_code == 404
    assert aces.api(client, "POST", f"seasons/{season}/close/").status_code == 404
    merging = aces.api(client, "POST", f"players/{aces.players['Mina'].pk}/merge/", {"into": player})
    assert refusal(merging) == (400, ("into", "player_not_found"))


@pytest.mark.parametrize("junk", [[[]], {"a": 1}, 10**30, "\x00", 1.5])
def test_junk_is_refused_by_its_field(aces, client, junk):
    player = f"players/{aces.players['Mina'].pk}/"
    season = f"seasons/{aces.season('Now', '2024-03-01', '2199-01-01').pk}/"
    routes = [
        ("POST", "players/", ["name", "names", "status"]),
        ("PATCH", player, ["name", "label", "status", "hidden"]),
        ("POST", player + "merge/", ["into", "preview"]),
        ("PATCH", season, ["name", "starts", "ends", "min_deals", "rules"]),
        ("POST", season + "close/", ["end_early"]),
        ("PUT", "rules/", ["rules"]),
    ]
    for method, path, fields in routes:
        for field in fields:
            status, (named, _) = refusal(aces.api(client, method, path, {field: junk}))
            assert (status, named.partition(".")[0]) == (400, field)
