import pytest

from tests.builders import refusal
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
