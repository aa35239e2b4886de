import pytest

from tests.builders import call, facts, misdeal, refusal, solo


def score(client, *deals, **body):
    """No test here may touch the database, which shows that the route stores nothing."""
    return call(client, "POST", "score/", {"rules": "unit", "players": 5, "deals": deals} | body)


def test_each_deal_is_scored_and_explained(client):
    answer = score(client, facts(), facts(points=14), solo(bid=16, trump="none", points=15))

    results = answer.json()["results"]
    assert answer.status_code == 200
    assert [(result["made"], result["scores"]) for result in results] == [
        (True, [6, -3, -3, 3, -3]),
        (False, [-6, 3, 3, -3, 3]),
        (False, [-64, 16, 16, 16, 16]),
    ]
    assert "15" in results[0]["explanation"]


def test_a_preset_can_be_changed(client):
    answer = score(client, facts(), rules={"preset": "standard", "min_bid": 14})
    assert answer.json()["results"][0]["scores"] == [6, -3, -3, 3, -3]  # 2 × (15 − 14) + 1


def test_a_draw_and_a_misdeal_are_neither_made_nor_failed(client):
    results = score(client, facts(points=10), misdeal(2), rules="majority").json()["results"]
    assert [(result["made"], result["scores"]) for result in results] == [(None, [0] * 5)] * 2


def test_whoever_sat_out_has_no_score(client):
    answer = score(client, facts(sitting_out=[1, 6]), players=7)
    assert answer.json()["results"][0]["scores"] == [6, None, -3, 3, -3, -3, None]


def test_the_sheet_is_unfinished_so_its_pot_is_not_returned(client):
    scored = score(client, misdeal(1), facts(), misdeal(2), rules={"misdeal_cost": 5}).json()
    assert [result["scores"] for result in scored["results"]] == [
        [0, -5, 0, 0, 0],
        [9, -3, -3, 5, -3],
        [0, 0, -5, 0, 0],
    ]
    assert (scored["totals"], scored["pot"]) == ([9, -8, -8, 5, -3], 5)


def test_every_problem_of_every_deal_is_reported_with_its_place(client):
    answer = score(client, facts(), facts(bid=12, points=21), facts(friend=0))
    assert refusal(answer) == (400, ("bid", "bid_too_low"), ("points", "bad_points"), ("friend", "friend_is_declarer"))
    assert [error["deal"] for error in answer.json()["errors"]] == [1, 1, 2]


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ({"rules": "poker"}, ("rules", "unknown_preset")),
        ({"rules": {"preset": "unit", "jokers": 2}}, ("rules.jokers", "unknown_option")),
        ({"players": 11}, ("players", "out_of_range")),
        ({"players": True}, ("players", "not_a_number")),
        ({"deals": None}, ("deals", "bad_deals")),
        ({"deals": [7]}, (None, "not_a_deal")),
    ],
)
def test_a_bad_request_names_its_field(client, body, problem):
    assert refusal(score(client, **body)) == (400, problem)


def test_one_request_scores_at_most_500_deals(client):
    assert score(client, *[facts()] * 500).json()["totals"] == [3000, -1500, -1500, 1500, -1500]
    assert refusal(score(client, *[facts()] * 501)) == (400, ("deals", "too_many_deals"))


@pytest.mark.parametrize(
    ("body", "code"), [(b"{", "bad_json"), (b"\xff", "bad_json"), (b"[" * 5000, "bad_json"), (b"[]", "not_an_object")]
)
def test_a_body_that_is_not_a_json_object_is_refused(client, body, code):
    assert refusal(client.post("/api/v1/score/", body, "application/json")) == (400, (None, code))


def test_a_body_is_at_most_one_megabyte(client):
    full = '{"deals": []}'.ljust(1024 * 1024)
    assert client.post("/api/v1/score/", full, "application/json").status_code == 200
    assert refusal(client.post("/api/v1/score/", full + " ", "application/json")) == (413, (None, "body_too_large"))


def test_the_frameworks_own_refusals_have_the_same_shape(client):
    assert refusal(client.get("/api/v1/score/")) == (405, (None, "method_not_allowed"))
    assert refusal(client.post("/api/v1/score/", {"deals": ""})) == (415, (None, "unsupported_media_type"))
    assert refusal(client.get("/api/v1/nothing/")) == (404, (None, "not_found"))
    assert refusal(client.get("/api/v1/score/", headers={"Host": "other.invalid"})) == (400, (None, "bad_request"))
