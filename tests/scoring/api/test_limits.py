from types import SimpleNamespace

import pytest

from common import limits
from scoring.access import ANONYMOUS_GAMES
from tests.builders import NAMES, Table, call, refusal

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Stands still, 15 seconds into an hour."""
    clock = SimpleNamespace(now=3615, time=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    return clock


def spend(limit, who, times):
    for _ in range(times):
        limit.spend(who)


def test_a_token_makes_1200_changes_a_minute_and_other_tables_go_on(client, clock):
    busy, neighbour = Table(client), Table(client)
    spend(limits.WRITES, busy.token, 1199)
    assert busy.send("a", number=1).status_code == 201

    refused = busy.send("b", number=2)
    assert (refusal(refused), refused["Retry-After"]) == ((429, (None, "too_many_writes")), "45")
    assert "1,200" in refused.json()["errors"][0]["message"]
    assert busy.keys == ["a"]
    assert neighbour.send("a", number=1).status_code == 201

    clock.now += 45
    assert busy.send("b", number=2).status_code == 201


def test_pages_count_towards_the_same_limit(client):
    table = Table(client)
    spend(limits.WRITES, table.token, 1200)

    refused = client.post(table.page + "end/")
    assert (refused.status_code, refused["Retry-After"], table.read()["over"]) == (429, "45", False)


def test_an_address_makes_1200_anonymous_calls_a_minute_and_its_tables_go_on(client):
    table = Table(client)
    spend(limits.ANONYMOUS_CALLS, "127.0.0.1", 1198)
    assert call(client, "POST", "score/", {"deals": []}).status_code == 200

    assert refusal(call(client, "POST", "score/", {"deals": []})) == (429, (None, "too_many_calls"))
    assert refusal(call(client, "GET", f"games/{table.id}/", token="guess")) == (429, (None, "too_many_calls"))
    assert table.send("a", number=1).status_code == 201
    assert client.post("/api/v1/score/", {"deals": []}, "application/json", REMOTE_ADDR="192.0.2.1").status_code == 200


def test_an_address_starts_300_games_an_hour_by_any_route(client):
    spend(ANONYMOUS_GAMES, "127.0.0.1", 299)
    table = Table(client)

    assert refusal(call(client, "POST", "games/", {"players": NAMES})) == (429, (None, "too_many_games"))
    assert refusal(table.call("POST", "again/")) == (429, (None, "too_many_games"))
    form = {"name0": "A", "name1": "B", "name2": "C", "first_dealer": 0, "length": "5", "preset": "unit"}
    assert "300 new games an hour" in client.post("/new/", form).text
