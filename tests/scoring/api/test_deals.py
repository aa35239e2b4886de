import pytest

from scoring.models import Game
from tests.builders import NAMES, Table, facts, misdeal, refusal, solo

pytestmark = pytest.mark.django_db


def history(table, key):
    return [(row["change"], row["points"]) for row in table.call("GET", f"deals/{key}/history/").json()["revisions"]]


def test_a_saved_deal_is_answered_with_its_scores_and_the_standings(client):
    answer = Table(client).send("a-Z_9", facts(call="SA", note=" close "), number=1)

    expected = facts(key="a-Z_9", number=1, version=1, made=True, scores=[6, -3, -3, 3, -3], call="SA", note="close")
    assert answer.status_code == 201
    assert {field: answer.json()[field] for field in expected} == expected
    assert [(row["seat"], row["rank"]) for row in answer.json()["standings"]] == [
        (0, 1),
        (3, 2),
        (1, 3),
        (2, 3),
        (4, 3),
    ]


def test_a_retried_deal_is_stored_once_but_an_identical_one_is_a_second_deal(client):
    table = Table(client)
    first, retry = table.send("a", number=1), table.send("a", number=1)
    assert (first.status_code, retry.status_code, retry.json()) == (201, 200, first.json())

    assert table.send("b", number=2).status_code == 201
    assert table.totals == [12, -6, -6, 6, -6]


@pytest.mark.parametrize(
    "meanwhile",
    [
        ("POST", "end/"),
        ("PATCH", "deals/d1/", {"version": 1, "bid": 16}),
        ("PUT", "seating/", {"seating": [{"seat": 5, "name": "Bora"}]}),
        ("POST", "swap/", {"one": 0, "other": 1}),
    ],
)
def test_a_retry_is_recognised_whatever_has_happened_since(client, meanwhile):
    table = Table(client, facts())
    assert table.call(*meanwhile).status_code == 200
    before = table.read()

    assert table.send("d1", number=1).status_code == 200
    assert table.read() == before


def test_a_retry_does_not_bring_back_a_removed_deal_even_one_that_the_rules_now_forbid(client):
    table = Table(client, facts())
    table.call("DELETE", "deals/d1/")
    table.call("PUT", "rules/", {"rules": {"min_bid": 16}})

    retry = table.send("d1", number=1)
    assert (retry.status_code, retry.json()["removed"], retry.json()["number"], table.keys) == (200, True, None, [])
    assert refusal(table.call("POST", "deals/d1/restore/")) == (400, ("bid", "bid_too_low"))


def test_a_key_cannot_be_used_for_other_facts(client):
    table = Table(client, facts())
    assert refusal(table.send("d1", facts(points=17), number=2)) == (409, ("key", "key_reused"))
    assert table.keys == ["d1"]


@pytest.mark.parametrize(
    ("key", "place", "expected"),
    [
        ("x", {"number": 3}, (409, ("number", "not_next_row"))),
        ("x", {"after": "nope"}, (409, ("after", "unknown_deal"))),
        ("x", {"number": 0}, (400, ("number", "bad_number"))),
        ("x" * 65, {}, (400, ("key", "bad_key"), ("number", "bad_number"))),
        ("a b", {"number": 2, "bid": 21}, (400, ("key", "bad_key"), ("bid", "bid_too_high"))),
    ],
)
def test_a_deal_that_does_not_fit_stores_nothing(client, key, place, expected):
    table = Table(client, facts())
    before = table.read()
    assert refusal(table.send(key, **place)) == expected
    assert table.read() == before


@pytest.mark.parametrize("place", [{"number": 2}, {"after": "d1"}])
def test_the_second_phone_to_fill_a_row_is_shown_the_other_deal_and_can_keep_both(client, place):
    table = Table(client, facts(), facts(bid=13))
    clash = table.send("mine", facts(bid=14), **place)

    assert refusal(clash) == (409, ("number", "row_taken"))
    assert (clash.json()["rival"]["key"], clash.json()["rival"]["scores"]) == ("d2", [2, -1, -1, 1, -1])
    assert table.send("mine", facts(bid=14), after="d2").status_code == 201
    assert table.keys == ["d1", "d2", "mine"]


def test_a_forgotten_deal_is_inserted_and_takes_the_pot_from_the_next(client):
    table = Table(client, misdeal(1), facts(), rules={"misdeal_cost": 5}, length=1)
    inserted = table.send("forgotten", solo(declarer=2), number=2, insert=True)

    assert (inserted.status_code, inserted.json()["number"]) == (201, 2)
    assert [(deal["key"], deal["number"], deal["scores"]) for deal in table.read()["deals"][1:]] == [
        ("forgotten", 2, [-6, -6, 29, -6, -6]),
        ("d2", 3, [6, -3, -3, 3, -3]),
    ]
    assert table.totals == [0, -14, 26, -3, -9]


def test_queued_deals_land_after_the_one_they_followed_when_rows_have_moved(client):
    table = Table(client, facts(), facts(), facts())
    table.send("forgotten", number=1, insert=True)
    assert table.send("q1", after="d3", number=4).json()["number"] == 5

    table.call("DELETE", "deals/d1/")
    table.call("DELETE", "deals/q1/")
    assert table.send("q2", after="q1", number=5).json()["number"] == 4
    assert table.keys == ["forgotten", "d2", "d3", "q2"]


def test_the_last_deal_can_be_corrected_after_the_game_ended_itself(client):
    table = Table(client, facts(), facts(), length=2)
    corrected = table.call("PATCH", "deals/d2/", {"version": 1, "points": 14}).json()

    assert (corrected["version"], corrected["scores"], corrected["over"]) == (2, [-6, 3, 3, -3, 3], True)
    assert (table.totals, history(table, "d2")) == ([0] * 5, [("corrected", 14), ("added", 16)])


@pytest.mark.parametrize(
    "deal", [facts(call="JOKER"), misdeal(2), {"kind": "scores", "scores": [2, -1, -1], "note": "x"}]
)
def test_a_deal_sent_back_unchanged_makes_no_revision(client, deal):
    table = Table(client, deal)
    before = table.read()
    assert table.call("PATCH", "deals/d1/", before["deals"][0]).status_code == 200
    assert table.read() == before


def test_a_correction_of_a_stale_version_is_shown_what_it_would_have_overwritten(client):
    table = Table(client, facts())
    table.call("PATCH", "deals/d1/", {"version": 1, "bid": 16})

    for stale in (
        table.call("PATCH", "deals/d1/", {"version": 1, "bid": 13}),
        table.call("DELETE", "deals/d1/?version=1"),
    ):
        assert refusal(stale) == (409, ("version", "stale_version"))
        assert stale.json()["rival"]["bid"] == 16
    assert table.totals == [8, -4, -4, 4, -4]


@pytest.mark.parametrize(
    ("key", "body", "expected"),
    [
        ("d1", {"bid": 16}, (400, ("version", "bad_version"))),
        ("d1", {"version": 1, "bidd": 16}, (400, ("bidd", "unknown_field"))),
        ("d1", {"version": 1, "solo": "secret"}, (400, ("solo", "friend_and_solo"))),
        ("d9", {"version": 1}, (404, (None, "deal_not_found"))),
    ],
)
def test_a_bad_correction_changes_nothing(client, key, body, expected):
    table = Table(client, facts())
    assert refusal(table.call("PATCH", f"deals/{key}/", body)) == expected
    assert history(table, "d1") == [("added", 16)]


@pytest.mark.parametrize("line_up", [{"sitting_out": [1]}, {"playing": [0, 2, 3, 4, 5]}])
def test_who_sat_out_can_be_corrected(client, line_up):
    table = Table(client, facts(sitting_out=[5]), players=[*NAMES, "Bora"])
    assert table.call("PATCH", "deals/d1/", {"version": 1} | line_up).json()["scores"] == [6, None, -3, 3, -3, -3]


def test_sitting_out_is_not_a_deal_played(client):
    table = Table(client, facts(sitting_out=[5]), facts(bid=14, sitting_out=[1]), players=[*NAMES, "Bora"])
    assert table.by_seat("deals") == [2, 1, 2, 2, 2, 1]
    assert table.by_seat("average") == [5, -3, -2.5, 2.5, -2.5, -2]


def test_a_removed_deal_stays_in_the_history_and_can_be_put_back_in_its_place(client):
    table = Table(client, facts(), facts(bid=13), length=2)

    assert [table.call("DELETE", "deals/d1/").status_code for _ in range(2)] == [204, 204]
    game = table.read()
    assert ([(deal["key"], deal["number"]) for deal in game["deals"]], game["over"]) == ([("d2", 1)], False)
    assert table.totals == [2, -1, -1, 1, -1]
    assert refusal(table.call("PATCH", "deals/d1/", {"version": 2})) == (404, (None, "deal_removed"))

    assert table.call("POST", "deals/d1/restore/").json()["number"] == 1
    assert (table.totals, table.keys) == ([8, -4, -4, 4, -4], ["d1", "d2"])
    assert history(table, "d1") == [("restored", 16), ("removed", 16), ("added", 16)]


def test_one_action_swaps_two_players_across_a_range_of_deals(client):
    table = Table(client, facts(), misdeal(0), facts(), facts(), rules={"misdeal_cost": 1})
    game = table.call("POST", "swap/", {"one": 0, "other": 1, "first": 1, "last": 2}).json()

    assert [deal.get("declarer", deal.get("caller")) for deal in game["deals"]] == [1, 1, 1, 0]
    assert table.totals == [0, 9, -9, 9, -9]
    assert refusal(table.call("POST", "swap/", {"one": 2, "other": 2})) == (400, ("other", "same_seat"))
    assert refusal(table.call("POST", "swap/", {"one": 0, "other": 1, "first": 4})) == (400, ("first", "no_deals"))


def test_agreed_scores_need_a_reason_and_a_sum_of_zero(client):
    table, agreed = Table(client), {"kind": "scores", "scores": [4, -1, -3, 0, None], "note": "Cards fell"}

    assert refusal(table.send("a", agreed | {"note": ""}, number=1)) == (400, ("note", "required"))
    assert refusal(table.send("a", agreed | {"scores": [4, 0, 0]}, number=1)) == (400, ("scores", "scores_not_zero"))
    assert table.send("a", agreed, number=1).json()["scores"] == [4, -1, -3, 0, None]


def test_a_penalty_is_given_once_costs_one_player_and_can_be_taken_back(client):
    table = Table(client, facts())

    assert [table.penalise().status_code for _ in range(2)] == [201, 200]
    assert refusal(table.penalise(amount=-6)) == (409, ("key", "key_reused"))
    assert table.totals == [6, -8, -3, 3, -3]

    assert [table.call("DELETE", "adjustments/p1/").status_code for _ in range(2)] == [204, 204]
    assert table.penalise().status_code == 200
    assert (table.totals, table.read()["adjustments"]) == ([6, -3, -3, 3, -3], [])
    assert refusal(table.call("DELETE", "adjustments/p2/")) == (404, (None, "adjustment_not_found"))


def test_a_bad_penalty_is_refused_with_every_problem(client):
    answer = Table(client).penalise(seat=5, amount=0, reason=" ")
    assert refusal(answer) == (400, ("seat", "out_of_range"), ("amount", "zero_amount"), ("reason", "required"))


def test_a_game_holds_at_most_500_rows(client):
    table = Table(client, facts(), facts())
    table.call("DELETE", "deals/d2/")
    Game.objects.update(row_count=499)

    assert table.send("last", number=500).status_code == 201
    for answer in (
        table.send("more", misdeal(), number=501),
        table.send("more", number=1, insert=True),
        table.call("POST", "deals/d2/restore/"),
    ):
        assert refusal(answer) == (409, (None, "too_many_rows"))
