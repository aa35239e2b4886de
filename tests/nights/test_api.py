"""A night as a script runs it."""

import pytest

from clubs.models import Player
from nights.models import Night
from roster.services.roster import change_player
from tests.builders import call, facts, refusal
from tests.club_builders import Society
from tests.night_builders import Evening, play

pytestmark = pytest.mark.django_db


def test_seventeen_people_are_seated_play_and_go_home(client):
    aces = Society(names=[f"P{number}" for number in range(17)])
    ids = [player.pk for player in aces.players.values()]
    opened = aces.api(client, "POST", "nights/", {"length": 5}, "member")
    assert (opened.status_code, opened.json()["starts"]) == (201, str(aces.club.today()))
    assert aces.api(client, "POST", "nights/").json()["id"] == opened.json()["id"]

    def post(path, body=None):
        answer = aces.api(client, "POST", f"nights/{opened.json()['id']}/{path}/", body, "member")
        assert answer.status_code == 200, answer.text
        return answer.json()

    assert post("arrivals", {"players": ids})["waiting"] == ids
    tables = post("tables")["tables"]
    assert [(table["number"], len(table["players"])) for table in tables] == [(1, 5), (2, 6), (3, 6)]
    game, (declarer, *_, friend, last) = tables[0]["game"], tables[0]["players"]
    assert client.get(tables[0]["url"]).url == f"/g/{game['token']}/"
    saved = call(client, "POST", f"games/{game['id']}/deals/", {"key": "a", "number": 1, **facts()}, game["token"])
    assert saved.status_code == 201

    assert post("departures", {"players": [declarer]})["tables"][0]["short"]
    assert post("moves", {"player": last, "table": 3})["tables"][2]["players"][-1] == last
    again = post("tables", {"only": [1, 3], "method": "level"})["tables"]
    assert (again[1], again[0]["url"]) == (tables[1], tables[0]["url"])
    assert client.get(tables[0]["url"]).url == f"/g/{again[0]['game']['token']}/"

    closed = post("close")
    best = [(line["player"]["id"], line["deals"], line["total"], line["rank"]) for line in closed["standings"][:2]]
    assert best == [(declarer, 1, 6, 1), (friend, 1, 3, 2)]
    assert (closed["open"], len(closed["present"]), len(closed["came"])) == (False, 16, 17)
    assert client.get(tables[0]["url"]).status_code == 404
    assert aces.api(client, "GET", "games/").json()["count"] == 1
    assert [table["finished"] for table in post("reopen")["tables"]] == [False] * 3
    assert aces.sign_in(client).get(opened.json()["url"]).status_code == 200


def test_an_outsider_gets_no_link_and_no_hidden_name(client):
    evening = Evening(5, public=True)
    play(evening.game(1))
    change_player(by=evening.society.by(), player_id=evening.ids[0], data={"hidden": True})
    shown = evening.api(client, "GET", who="outsider")
    assert not {"url", "game"} & set(shown.json()["tables"][0])
    assert ("P01" in shown.text, "P01" in evening.api(client, "GET").text) == (False, True)
    assert refusal(evening.api(client, "POST", "close/", who="outsider"))[0] == 403


def test_days_with_games_are_listed_as_nights_and_each_game_once(client):
    aces = Society()
    for day in ("2025-03-01", "2025-03-07", "2025-03-08", "2025-03-08"):
        aces.play(facts(), on=day)
    retreat = aces.api(client, "POST", "nights/", {"name": "MT", "starts": "2025-03-07", "ends": "2025-03-09"}).json()
    listed = aces.api(client, "GET", "nights/").json()["results"]
    assert [(one["id"], one["games"]) for one in listed] == [(retreat["id"], 3), (20250301, 1)]
    best = [aces.api(client, "GET", f"nights/{pk}/").json()["standings"][0] for pk in (20250308, 20250301)]
    assert ([line["total"] for line in best], Night.objects.count()) == ([18, 6], 1)

    assert refusal(aces.api(client, "POST", "nights/20250301/tables/")) == (409, (None, "night_closed"))
    assert not aces.api(client, "POST", "nights/20250301/close/").json()["open"]
    assert aces.api(client, "POST", "nights/20250301/reopen/").json()["open"]
    for missing in (20250302, 20251399, "x", "9" * 30, Evening(0, society=Society("kings", [])).id):
        assert refusal(aces.api(client, "GET", f"nights/{missing}/")) == (404, (None, "night_not_found"))


def test_bad_input_is_refused_by_name_and_changes_nothing(client):
    evening = Evening(7, starts="2025-03-07", ends="2025-03-08")
    stranger = Player.objects.create(club=Society("kings", []).club, name="Yuri").pk
    before = evening.api(client, "GET").json()
    for path, body, *expected in [
        ("arrivals/", {"players": "all"}, 400, ("players", "bad_players")),
        ("arrivals/", {"players": [evening.absent[0], stranger]}, 400, ("players.1", "player_not_found")),
        ("departures/", {"players": [[]]}, 400, ("players.0", "player_not_found")),
        ("tables/", {"method": "best", "count": 3}, 400, ("method", "bad_choice"), ("count", "out_of_range")),
        ("tables/", {"only": [2]}, 400, ("only", "table_not_found")),
        ("tables/", {"only": 1}, 400, ("only", "bad_tables")),
        ("tables/", {"only": []}, 409, (None, "too_few_players")),
        ("tables/", {"basis": "new"}, 400, ("basis", "not_a_number")),
        ("moves/", {"player": evening.ids[0]}, 400, ("table", "required")),
        ("moves/", {"player": evening.ids[0], "table": True}, 400, ("table", "table_not_found")),
        ("moves/", {"player": evening.absent[0], "table": 1}, 409, ("player", "not_present")),
    ]:
        assert list(refusal(evening.api(client, "POST", path, body))) == expected
    assert evening.api(client, "GET").json() == before

    evening.society.season("Old", "2020-01-01", "2020-12-31", closed=True)
    for body, *expected in [
        ({"starts": "2025-03-08"}, 409, ("starts", "nights_overlap")),
        ({"starts": "2025-04-02", "ends": "2025-04-01"}, 400, ("ends", "ends_before_start")),
        ({"starts": "2025-04-01", "ends": "2025-05-02"}, 400, ("ends", "too_many_days")),
        ({"starts": "Friday"}, 400, ("starts", "bad_date")),
        ({"length": 0}, 400, ("length", "out_of_range")),
        ({"starts": "2020-06-01"}, 409, (None, "season_closed")),
    ]:
        assert list(refusal(evening.society.api(client, "POST", "nights/", body))) == expected
