import json

import pytest

from clubs.models import AuditEntry
from scoring.models import Deal, DealRevision, Game, Seat
from tests.builders import NAMES, Table, call, facts, misdeal, refusal

pytestmark = pytest.mark.django_db

ROUTES = [
    *(("GET", path) for path in ("", "export.csv", "stakes/", "deals/d1/history/")),
    *(("POST", path) for path in ("deals/", "deals/d1/restore/", "adjustments/", "end/", "reopen/", "again/")),
    *(("POST", path) for path in ("swap/", "token/")),
    *(("PUT", path) for path in ("rules/", "players/", "seating/")),
    *(("DELETE", path) for path in ("", "deals/d1/", "adjustments/p1/")),
    ("PATCH", "deals/d1/"),
]


def test_a_new_game_needs_no_account_and_comes_with_absolute_links(client):
    table = Table(client)

    for link in ("url", "watch_url", "live_url"):
        assert table.links[link].startswith("http://testserver/")
        assert client.get(table.links[link]).status_code == 200
    game = table.read()
    assert (game["players"], game["rules"]["preset"], game["length"]) == (NAMES, "unit", None)
    assert (game["deals"], game["pot"], game["over"]) == ([], 0, False)
    assert game["standings"][1] == {"seat": 1, "name": "Joon", "deals": 0, "total": 0, "average": None, "rank": 1}


def test_names_are_tidied_and_may_have_60_characters(client):
    table = Table(client, players=["  Kim \t Mina ", "\u1106\u1175\u11ab\u200b", "가" * 60])
    assert table.read()["players"] == ["Kim Mina", "민", "가" * 60]


@pytest.mark.parametrize(
    ("body", "problems"),
    [
        ({"players": None}, [("players", "bad_players")]),
        ({"players": ["A", "B"]}, [("players", "too_few_players")]),
        ({"players": list("ABCDEFGHIJK")}, [("players", "too_many_players")]),
        ({"players": ["A", "a", " "]}, [("players.1", "duplicate_name"), ("players.2", "required")]),
        ({"players": ["A", "B" * 61, 3]}, [("players.1", "too_long"), ("players.2", "not_text")]),
        ({"players": ["A\0", "\ud800", "C"]}, [("players.0", "unprintable"), ("players.1", "unprintable")]),
        ({"length": 0, "first_dealer": 5}, [("length", "out_of_range"), ("first_dealer", "out_of_range")]),
        ({"length": 501, "rules": 1}, [("rules", "bad_rules"), ("length", "out_of_range")]),
        ({"time_zone": "Mars/Olympus"}, [("time_zone", "unknown_time_zone")]),
    ],
)
def test_a_bad_game_is_refused_with_every_problem(client, body, problems):
    assert refusal(call(client, "POST", "games/", {"players": NAMES} | body)) == (400, *problems)
    assert not Game.objects.exists()


def test_every_route_of_a_game_needs_its_own_token(client):
    table, other = Table(client, facts()), Table(client)
    before = table.read()
    for method, path in ROUTES:
        path = f"games/{table.id}/{path}"
        assert refusal(call(client, method, path)) == (401, (None, "token_missing"))
        for token in (other.token, table.watch.split("/")[2], "é"):
            assert refusal(call(client, method, path, token=token)) == (403, (None, "wrong_token"))
    assert table.read() == before
    assert call(client, "GET", f"games/{table.id}/")["WWW-Authenticate"] == "Bearer"


def test_a_replaced_token_stops_working_and_watchers_carry_on(client):
    table = Table(client, facts())
    new = table.call("POST", "token/").json()

    assert refusal(table.send("late", number=2)) == (403, (None, "wrong_token"))
    assert client.get(table.page).status_code == 404
    assert client.get(new["url"]).status_code == client.get(table.watch).status_code == 200
    table.token = new["token"]
    assert table.keys == ["d1"]


def test_a_deleted_game_leaves_nothing_behind(client):
    table = Table(client, facts())
    table.penalise()

    assert table.call("DELETE").status_code == 204
    assert refusal(table.call("GET")) == (404, (None, "game_not_found"))
    assert client.get(table.watch).status_code == 404
    assert [model.objects.count() for model in (Game, Seat, Deal, DealRevision, AuditEntry)] == [0] * 5


def test_level_players_share_a_rank(client):
    table = Table(client, facts(declarer=1, friend=4, points=2), facts(declarer=4, friend=1, bid=13))
    standings = [(row["name"], row["total"], row["rank"]) for row in table.read()["standings"]]
    assert standings == [("Mina", 2, 1), ("Sora", 2, 1), ("Hyun", 2, 1), ("Dami", -1, 4), ("Joon", -5, 5)]


def test_a_game_ends_itself_at_its_length_not_counting_misdeals(client):
    table = Table(client, facts(), misdeal(), length=2)
    assert not table.read()["over"]

    assert table.send("last", number=3).json()["over"]
    assert refusal(table.send("extra", number=4)) == (409, (None, "game_over"))


def test_a_game_stopped_early_ends_there_and_can_be_reopened(client):
    table = Table(client, facts(), facts(), length=10)

    ended = table.call("POST", "end/").json()
    assert (ended["over"], len(ended["deals"]), table.totals) == (True, 2, [12, -6, -6, 6, -6])
    assert refusal(table.send("d3", number=3)) == (409, (None, "game_over"))

    assert table.call("POST", "reopen/").json()["length"] == 10
    assert table.send("d3", number=3).status_code == 201


def test_a_game_that_reached_its_length_reopens_to_a_greater_one_or_to_none(client):
    table = Table(client, facts(), length=1)
    assert refusal(table.call("POST", "reopen/", {"length": 1})) == (400, ("length", "out_of_range"))
    assert table.call("POST", "reopen/", {"length": 2}).json()["length"] == 2

    table.play(facts())
    reopened = table.call("POST", "reopen/").json()
    assert (reopened["length"], reopened["over"]) == (None, False)


def test_the_pot_goes_back_when_the_game_ends_and_fills_again_when_it_is_reopened(client):
    table = Table(client, misdeal(1), misdeal(2), facts(points=14), rules={"misdeal_cost": 2})
    assert (table.totals, table.read()["pot"]) == ([-6, 1, 1, -3, 3], 4)

    assert (table.call("POST", "end/").json()["pot"], table.totals) == (0, [-6, 3, 3, -3, 3])
    assert (table.call("POST", "reopen/").json()["pot"], table.totals) == (4, [-6, 1, 1, -3, 3])


def test_new_rules_are_previewed_then_rescore_every_deal(client):
    table = Table(client, facts(), facts(points=14))

    preview = table.call("PUT", "rules/", {"rules": "standard", "preview": True})
    assert (preview.json()["totals"], table.totals) == ([8, -4, -4, 4, -4], [0] * 5)

    assert table.call("PUT", "rules/", {"rules": "standard"}).json()["totals"] == table.totals == [8, -4, -4, 4, -4]
    assert table.read()["deals"][0]["scores"] == [10, -5, -5, 5, -5]


def test_rules_that_forbid_a_deal_already_played_are_refused(client):
    table = Table(client, facts(), facts(bid=13))
    answer = table.call("PUT", "rules/", {"rules": {"min_bid": 14}})

    assert refusal(answer) == (400, ("rules", "deal_not_allowed"))
    assert answer.json()["errors"][0]["message"].startswith("Deal 2 ")
    assert refusal(table.call("PUT", "rules/", {})) == (400, ("rules", "required"))
    assert table.read()["rules"]["min_bid"] == 13


def test_the_stakes_let_a_phone_look_a_deal_up(client):
    stakes = Table(client, rules="standard").call("GET", "stakes/").json()
    assert stakes["table"]["15 suit friend"][16][:2] == ["made", 5]
    assert stakes["table"]["16 none announced"][15][:2] == ["failed", 4]
    assert stakes["trumps"]["spades"] == {"bids": list(range(13, 21)), "mighty": "DA", "ripper": "C3"}


def test_renaming_keeps_the_scores(client):
    table = Table(client, facts())
    renamed = table.call("PUT", "players/", {"players": ["Joon", "Mina", *NAMES[2:]]}).json()

    assert (renamed["standings"][0]["name"], renamed["standings"][0]["total"]) == ("Joon", 6)
    assert refusal(table.call("PUT", "players/", {"players": NAMES[:4]})) == (409, ("players", "wrong_head_count"))


def seating(*seats):
    return {"seating": [{"seat": seat} if isinstance(seat, int) else seat for seat in seats]}


def test_a_newcomer_has_no_score_in_earlier_deals(client):
    table = Table(client, facts())
    joining = seating(0, {"seat": 5, "name": "Bora"}, 1, 2, 3, {"seat": 4, "away": True})
    game = table.call("PUT", "seating/", joining).json()

    assert (game["order"], game["away"]) == ([0, 5, 1, 2, 3, 4], [4])
    assert (game["deals"][0]["scores"], game["deals"][0]["sitting_out"]) == ([6, -3, -3, 3, -3, None], [5])
    assert table.call("PUT", "seating/", joining).json() == game
    table.play(facts(declarer=5, sitting_out=[4]))
    assert (table.totals, table.by_seat("deals")) == ([3, -6, -6, 6, -3, 6], [2, 2, 2, 2, 1, 1])


def test_two_phones_cannot_give_one_seat_to_different_newcomers(client):
    table = Table(client)
    table.call("PUT", "seating/", seating({"seat": 5, "name": "Bora"}))

    second = table.call("PUT", "seating/", seating({"seat": 5, "name": "Yuna"}))
    assert refusal(second) == (409, ("seat", "seat_taken"))
    assert table.read()["players"] == [*NAMES, "Bora"]


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        (seating({"seat": 6, "name": "Bora"}), ("seat", "bad_seats")),
        (seating({"seat": 5, "name": "mina"}), ("name", "duplicate_name")),
        (seating({"seat": 10, "name": "Bora"}), ("seat", "out_of_range")),
        (seating({"seat": 5, "name": "Bora"}, {"seat": 5, "name": "Yuna"}), ("seat", "bad_seats")),
        (seating(*({"seat": seat, "away": True} for seat in range(3))), ("seating", "too_few_players")),
    ],
)
def test_an_impossible_seating_changes_nothing(client, body, problem):
    table = Table(client)
    before = table.read()
    assert refusal(table.call("PUT", "seating/", body)) == (400, problem)
    assert table.read() == before


def test_playing_again_keeps_the_rules_and_whoever_is_still_there(client):
    table = Table(client, facts(), rules="flat", length=1)
    table.call("PUT", "seating/", seating(4, {"seat": 1, "away": True}))
    again = table.call("POST", "again/")

    game = call(client, "GET", f"games/{again.json()['id']}/", token=again.json()["token"]).json()
    assert (again.status_code, game["players"]) == (201, ["Dami", "Mina", "Sora", "Hyun"])
    assert (game["rules"]["preset"], game["length"], game["deals"]) == ("flat", 1, [])


def test_a_next_game_named_by_the_phone_is_started_once(client):
    table, chosen = Table(client), {"id": "a" * 12, "token": "b" * 32, "seats": [2, 1, 0]}
    first, retry = table.call("POST", "again/", chosen), table.call("POST", "again/", chosen)

    assert (first.status_code, retry.status_code, first.json()) == (201, 200, retry.json())
    assert call(client, "GET", f"games/{'a' * 12}/", token="b" * 32).json()["players"] == ["Sora", "Joon", "Mina"]
    assert refusal(table.call("POST", "again/", chosen | {"token": "c" * 32})) == (409, ("id", "id_taken"))
    assert refusal(table.call("POST", "again/", {"token": "abc"})) == (400, ("token", "bad_token"))
    assert Game.objects.count() == 2


def test_a_locked_game_can_be_read_but_not_changed(client):
    table = Table(client, facts(), facts())
    table.penalise()
    table.call("DELETE", "deals/d2/")
    Game.objects.update(locked=True)
    before = table.read()

    for answer in (
        table.send("new", number=2),
        table.send("new", number=1, insert=True),
        table.call("PATCH", "deals/d1/", {"version": 1, "points": 2}),
        table.call("DELETE", "deals/d1/"),
        table.call("POST", "deals/d2/restore/"),
        table.penalise(key="p2"),
        table.call("DELETE", "adjustments/p1/"),
        table.call("POST", "end/"),
        table.call("POST", "reopen/", {"length": 9}),
        table.call("PUT", "rules/", {"rules": "flat"}),
        table.call("PUT", "players/", {"players": list("ABCDE")}),
        table.call("PUT", "seating/", seating(4)),
        table.call("POST", "swap/", {"one": 0, "other": 1}),
        table.call("DELETE"),
    ):
        assert refusal(answer) == (409, (None, "game_locked"))
    assert table.send("d1", number=1).status_code == 200
    assert table.read() == before


def test_each_change_raises_the_revision_that_answers_carry(client):
    table = Table(client)
    answers = [table.send("d1", number=1), table.send("d1", number=1), table.call("DELETE", "deals/d1/")]
    assert [answer["Game-Revision"] for answer in answers] == ["2", "2", "3"]


def test_the_live_link_answers_with_the_totals_even_without_the_sites_own_server(client):
    answer = client.get(Table(client, facts()).links["live_url"], headers={"Accept-Encoding": "gzip"})
    assert answer["Content-Type"] == "text/event-stream"
    assert json.loads(answer.text.removeprefix("data: "))["standings"][0]["total"] == 6
