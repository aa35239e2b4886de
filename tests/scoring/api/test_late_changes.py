"""Changes that were made with no signal, and arrive after another phone has gone on."""

import pytest

from scoring.models import Game
from tests.builders import NAMES, Table, call, facts, refusal

pytestmark = pytest.mark.django_db

SEVEN = [*NAMES, "Yuri", "Tae"]
REDO = {"version": 1, "restore": True, "after": "d1", "points": 18}


@pytest.fixture
def table(client):
    return Table(client, facts(bid=13), facts(bid=14))


def points(table):
    return [(deal["key"], deal["points"]) for deal in table.read()["deals"]]


def history(table, key):
    return [revision["change"] for revision in table.call("GET", f"deals/{key}/history/").json()["revisions"]]


def test_an_undo_is_refused_once_another_deal_follows(table):
    table.play(facts(bid=15))
    refused = table.call("DELETE", "deals/d2/?version=1&last=true")
    assert (refusal(refused), refused.json()["rival"]["key"]) == ((409, ("last", "played_on")), "d3")
    assert table.call("DELETE", "deals/d3/?version=1&last=true").status_code == 204
    assert table.call("DELETE", "deals/d2/?version=1&last=true").status_code == 204
    assert refusal(table.call("DELETE", "deals/d1/?last=maybe")) == (400, ("last", "not_true_or_false"))
    assert table.keys == ["d1"]


def test_a_deal_saved_again_before_its_undo_arrives_is_corrected_in_place(table):
    table.play(facts(bid=15))
    assert table.call("PATCH", "deals/d2/", REDO).status_code == 200
    assert points(table) == [("d1", 16), ("d2", 18), ("d3", 16)]
    assert history(table, "d2") == ["corrected", "added"]


def test_an_undo_that_is_overtaken_by_the_save_after_it_removes_nothing(table):
    table.call("PATCH", "deals/d2/", REDO | {"points": 16})
    assert refusal(table.call("DELETE", "deals/d2/?version=1&last=true")) == (409, ("version", "stale_version"))


def test_a_deal_saved_again_after_its_undo_keeps_its_key_for_whoever_follows_it(table):
    table.call("DELETE", "deals/d2/?version=1&last=true")
    assert table.call("PATCH", "deals/d2/", REDO).json()["version"] == 3
    assert table.send("queued", after="d2").status_code == 201
    assert table.totals == [2 + 4 + 6, -1 - 2 - 3, -1 - 2 - 3, 1 + 2 + 3, -1 - 2 - 3]


def test_an_undone_deal_does_not_come_back_unasked_beside_one_that_took_its_row(table):
    table.call("DELETE", "deals/d2/")
    table.send("theirs", after="d1")
    refused = table.call("PATCH", "deals/d2/", REDO)
    assert (refusal(refused), refused.json()["rival"]["key"]) == ((409, ("number", "row_taken")), "theirs")
    table.call("PATCH", "deals/d2/", REDO | {"insert": True})
    assert points(table) == [("d1", 16), ("d2", 18), ("theirs", 16)]


def test_a_repeat_does_not_bring_back_a_deal_that_was_removed_after_it(table):
    table.call("PATCH", "deals/d2/", REDO)
    table.call("DELETE", "deals/d2/")
    assert refusal(table.call("PATCH", "deals/d2/", REDO)) == (404, (None, "deal_removed"))


def test_an_end_is_refused_by_a_later_deal_but_not_by_a_correction(table):
    assert refusal(table.call("POST", "end/", {"revision": 2, "after": "d1"})) == (409, ("after", "played_on"))
    assert refusal(table.call("POST", "end/", {"number": 1})) == (409, ("after", "played_on"))
    table.call("PATCH", "deals/d1/", {"version": 1, "points": 3})
    assert table.call("POST", "end/", {"revision": 3, "after": "d2"}).json()["over"]


@pytest.mark.parametrize("body", ["", "null", "[]", "end=1"])
@pytest.mark.parametrize("kind", ["application/json", "application/x-www-form-urlencoded"])
def test_an_end_takes_any_body(client, table, body, kind):
    headers = {"Authorization": f"Bearer {table.token}"}
    assert client.generic("POST", f"/api/v1/games/{table.id}/end/", body, kind, headers=headers).json()["over"]


def test_a_repeated_end_does_not_end_a_game_that_was_reopened_since(table):
    end = {"revision": 3, "key": "mine", "after": "d2"}
    table.call("POST", "end/", end)
    assert table.call("POST", "end/", end).status_code == 200
    table.call("POST", "reopen/")
    assert refusal(table.call("POST", "end/", end)) == (409, ("revision", "stale_revision"))


def test_a_late_reopening_does_not_undo_a_new_length(table):
    table.call("POST", "end/")
    table.call("POST", "reopen/", {"length": 20})
    late = table.call("POST", "reopen/", {"revision": 4, "length": None})
    assert (refusal(late), table.read()["length"]) == ((409, ("revision", "stale_revision")), 20)


def test_a_phone_is_not_asked_about_its_own_earlier_changes(table):
    table.call("POST", "end/", {"revision": 3, "key": "one"})
    assert not table.call("POST", "reopen/", {"revision": 3, "key": "two", "pending": ["one"]}).json()["over"]
    assert table.call("POST", "end/", {"revision": 3, "key": "three", "pending": ["one", "two"]}).json()["over"]


def leaves(*seats, away=True, revision=1):
    return {"revision": revision, "seating": [{"seat": seat, "away": away} for seat in seats]}


def test_seat_changes_of_two_phones_merge(client):
    table = Table(client, players=SEVEN)
    table.call("PATCH", "seating/", leaves(1, 2))
    table.call("PATCH", "seating/", {"revision": 1, "seating": [{"seat": 7, "name": "Bo"}]})
    table.call("PATCH", "seating/", {"revision": 1, "order": [1, 0, 2, 3, 4, 5, 6]})
    game = table.call("PATCH", "seating/", leaves(2, 6)).json()
    assert (game["away"], game["order"], game["players"]) == ([1, 2, 6], [1, 0, 2, 3, 4, 5, 6, 7], [*SEVEN, "Bo"])


@pytest.mark.parametrize(
    ("theirs", "mine"),
    [
        ([leaves(1), leaves(1, away=False, revision=2)], leaves(0, 1)),
        ([{"order": [1, 0]}], {"revision": 1, "order": [2, 1, 0]}),
    ],
)
def test_a_seat_change_that_would_undo_another_alters_nothing(client, theirs, mine):
    table = Table(client)
    for change in theirs:
        before = table.call("PATCH", "seating/", change).json()
    assert refusal(table.call("PATCH", "seating/", mine)) == (409, ("revision", "stale_revision"))
    assert table.read() == before


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        (leaves(0, 1, 2), ("seating", "too_few_players")),
        ({"order": [0, 0]}, ("order", "bad_seats")),
        ({"order": [5]}, ("order", "bad_seats")),
        ({"seating": [{"seat": 6, "name": "Bo"}]}, ("seat", "bad_seats")),
        ({"revision": "1"}, ("revision", "not_a_number")),
        ({"revision": 1, "key": "a b"}, ("key", "bad_key")),
        ({"revision": 1, "pending": [[]]}, ("pending", "bad_pending")),
    ],
)
def test_a_bad_seat_change_names_its_fault(table, body, problem):
    assert refusal(table.call("PATCH", "seating/", body)) == (400, problem)


def again(table, letter, **more):
    return table.call("POST", "again/", {"id": letter * 12, "token": letter * 32, "join": True} | more)


def test_the_second_phone_to_play_again_gets_the_first_ones_game(table):
    first, second = again(table, "a"), again(table, "b", seats=[4, 0, 1, 2, 3])
    assert (first.status_code, second.status_code, Game.objects.count()) == (201, 200, 2)
    assert second.json() == first.json() | {"seats": [4, 0, 1, 2, 3]}
    assert again(table, "a").json() == first.json()


@pytest.mark.parametrize("seats", [[0, 1, 2], [2, 3, 4]])
def test_a_next_game_of_other_people_is_joined_only_when_asked(client, table, seats):
    again(table, "a", seats=[0, 1, 2, 3])
    assert refusal(again(table, "b", seats=seats)) == (409, ("seats", "other_players"))
    for _ in range(2):
        assert again(table, "b", seats=seats, any_players=True).json()["seats"] == seats
    assert call(client, "GET", f"games/{'a' * 12}/", token="a" * 32).json()["players"] == NAMES[: max(4, seats[-1] + 1)]


def test_an_earlier_games_link_does_not_get_a_replaced_one(client, table):
    again(table, "a")
    token = call(client, "POST", f"games/{'a' * 12}/token/", token="a" * 32).json()["token"]
    refused = again(table, "b", any_players=True)
    assert refusal(refused) == (409, ("join", "already_followed"))
    assert token not in refused.text


def test_playing_again_without_join_starts_a_game_each_time(table):
    assert [again(table, letter, join=False).status_code for letter in "ab"] == [201, 201]
