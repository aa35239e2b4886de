import copy
import random

import pytest

from scoring.engine.presets import PRESETS
from tests.builders import NAMES, Table, call, facts, refusal
from tests.random_play import random_record, random_revoke

pytestmark = pytest.mark.django_db

PASSES = [{"seat": seat, "bid": None, "trump": None} for seat in range(5)]
AUCTION = [{"seat": 0, "bid": 13, "trump": "spades"}, *PASSES[1:]]
POOR = ["H10", "C2", "C3", "C4", "C5", "C6", "C7", "C8", "C9", "D2"]
TRICK = {"trump": "hearts", "trick": 4, "cards": ["JOKER", "D2", "SA", "HK", "D10"], "joker_suit": "diamonds"}


def recorded():
    """A deal with everything that it can carry, in which seat 0 declares with seat 3."""
    rng = random.Random(0)
    while True:
        deal = random_record(rng, PRESETS["unit"])
        if (deal["declarer"], deal["friend"], deal["call"]) == (0, 3, "SA"):
            return deal | {"bid": 15, "auction": AUCTION, "opening": {"bid": 13, "trump": "spades"}}


DEAL = recorded()
QUESTIONS = {
    "trick": TRICK | {"ripper_called": False},
    "legal": TRICK | {"cards": ["JOKER"], "hand": ["D5", "SA", "H2"]},
    "misdeal": {"rules": "standard", "hand": POOR},
    "change": {"bid": 19, "trump": "hearts"},
    "auction": {"auction": AUCTION, "players": 5, "opener": 0},
    "replay": DEAL["record"] | {field: DEAL[field] for field in ("declarer", "trump", "call", "friend")},
}


def ask(client, route, **changes):
    return call(client, "POST", f"referee/{route}/", QUESTIONS[route] | changes)


def part(document, expected):
    return {field: document[field] for field in expected}


@pytest.mark.parametrize(
    ("route", "changes", "expected"),
    [
        ("trick", {}, {"winner": 2, "points": 3, "reason": "The mighty, ♠A, beats every other card."}),
        ("legal", {}, {"legal": ["D5", "SA"], "rule": "follow_suit"}),
        ("legal", {"cards": [], "trick": 1, "rules": "standard"}, {"legal": ["D5", "SA"], "rule": "first_lead"}),
        ("misdeal", {}, {"misdeal": True, "rule": "half_point"}),
        ("misdeal", {"rules": "unit"}, {"misdeal": False, "rule": "never"}),
        ("auction", {}, {"status": "won", "declarer": 0, "next": None, "contract": {"bid": 13, "trump": "spades"}}),
        ("auction", {"auction": PASSES[3:], "opener": 3}, {"status": "open", "declarer": None, "next": 0}),
        ("auction", {"auction": PASSES[:3], "players": 3}, {"status": "redeal"}),
        ("replay", {}, {"friend": 3, "solo": None, "points": DEAL["points"], "illegal": []}),
    ],
)
def test_the_referee_answers(client, route, changes, expected):
    assert part(ask(client, route, **changes).json(), expected) == expected


def test_a_change_never_takes_the_bid_above_20(client):
    bids = {trump: change["bid"] for trump, change in ask(client, "change").json()["changes"].items()}
    assert bids == {"spades": None, "diamonds": None, "hearts": 19, "clubs": None, "none": 20}


def test_the_replay_names_a_revoke(client):
    deal, planted = random_revoke(random.Random(2), PRESETS["unit"])
    [play] = ask(client, "replay", **deal, **deal["record"]).json()["illegal"]
    assert (play["trick"], play["seat"], play["card"], set(play["legal"])) == planted


@pytest.mark.parametrize(
    ("route", "changes", "field", "code"),
    [
        ("trick", {"cards": ["D2", "D3", "D4", "D2", "D5"]}, "cards.3", "card_twice"),
        ("trick", {"cards": POOR[:6]}, "cards.5", "too_many_cards"),
        ("trick", {"cards": POOR[:4]}, "cards", "too_few_cards"),
        ("trick", {"cards": ["D1", *POOR[:4]]}, "cards.0", "unknown_card"),
        ("trick", {"joker_suit": None}, "joker_suit", "joker_suit_missing"),
        ("trick", {"joker_suit": "none"}, "joker_suit", "joker_suit_missing"),
        ("trick", {"trick": 11}, "trick", "out_of_range"),
        ("trick", {"trump": "none", "rules": {"no_trump": "banned"}}, "trump", "no_trump_banned"),
        ("legal", {"hand": ["D5", "JOKER"]}, "hand.1", "card_twice"),
        ("legal", {"cards": POOR[:5]}, "cards.4", "too_many_cards"),
        ("legal", {"cards": 0}, "cards", "bad_cards"),
        ("misdeal", {"hand": POOR[1:]}, "hand", "too_few_cards"),
        ("change", {"bid": 12}, "bid", "out_of_range"),
        ("auction", {"auction": [PASSES[0], AUCTION[0]]}, "auction.1", "bid_after_pass"),
        ("auction", {"auction": [{"seat": 5}]}, "auction.0.seat", "seat_not_playing"),
        ("replay", {"tricks": DEAL["record"]["tricks"][1:]}, "tricks", "bad_tricks"),
        ("replay", {"call": "player", "friend": None}, "friend", "friend_not_playing"),
        ("replay", {"call": "player", "friend": 0}, "friend", "friend_is_declarer"),
    ],
)
def test_the_impossible_is_refused_with_its_place(client, route, changes, field, code):
    assert refusal(ask(client, route, **changes)) == (400, (field, code))


def test_a_card_seen_in_an_earlier_trick_is_refused_where_it_comes_again(client):
    tricks = copy.deepcopy(DEAL["record"]["tricks"])
    tricks[6]["cards"][2] = tricks[0]["cards"][1]
    assert refusal(ask(client, "replay", tricks=tricks)) == (400, ("tricks.6.cards.2", "card_twice"))


def spoiled(value):
    """Copies of `value`, each with junk in one place. Of a list, only the first item is spoiled."""
    yield from (None, True, -1, 1.5, 10**30, "\0", [], [[]], {"a": {}})
    if isinstance(value, dict):
        yield from (value | {key: junk} for key in value for junk in spoiled(value[key]))
    elif isinstance(value, list):
        yield from ([junk, *value[1:]] for junk in spoiled(value[0]))


@pytest.mark.parametrize("route", QUESTIONS)
def test_junk_anywhere_in_a_question_causes_no_error(client, route):
    for body in spoiled({"rules": "unit"} | QUESTIONS[route]):
        answer = call(client, "POST", f"referee/{route}/", body)
        assert answer.status_code == 200 or refusal(answer)[0] == 400, body


@pytest.mark.parametrize("field", ["auction", "opening", "call", "record"])
def test_junk_anywhere_in_a_deals_details_causes_no_error(client, field):
    for junk in spoiled(DEAL[field]):
        answer = call(client, "POST", "score/", {"players": 5, "deals": [DEAL | {field: junk}]})
        assert answer.status_code == 200 or refusal(answer)[0] == 400, junk


@pytest.mark.parametrize(
    ("deal", "field", "code"),
    [
        (DEAL | {"points": DEAL["points"] - 1}, "points", "record_contradicts_points"),
        (DEAL | {"friend": 2}, "friend", "record_contradicts_side"),
        (DEAL | {"call": None}, "call", "call_missing"),
        (DEAL | {"sitting_out": [4], "auction": None}, "record", "record_needs_five"),
        (DEAL | {"opening": {"bid": 13, "trump": "clubs"}}, "opening", "auction_contradicts_opening"),
        (facts(auction=AUCTION[:4]), "auction", "auction_not_won"),
        (facts(auction=AUCTION, declarer=1), "auction", "auction_contradicts_declarer"),
        (facts(auction=AUCTION, bid=14), "auction", "illegal_contract_change"),
        (facts(auction=[*AUCTION[:2], AUCTION[0] | {"seat": 1}]), "auction.2", "bid_after_pass"),
        (facts(opening={"bid": 16, "trump": "hearts"}), "opening", "illegal_contract_change"),
        (facts(call="no_friend"), "call", "call_contradicts_side"),
    ],
)
def test_a_detail_that_contradicts_the_result_is_refused(client, deal, field, code):
    table = Table(client)
    assert refusal(table.send("a", deal, number=1)) == (400, (field, code))
    assert table.keys == []


def test_the_details_survive_storage_a_retry_and_a_correction(client):
    table = Table(client, DEAL)
    assert part(table.read()["deals"][0], DEAL) == DEAL
    assert table.send("d1", DEAL, number=1).status_code == 200
    assert table.send("d1", DEAL | {"record": None}, number=1).status_code == 409

    assert table.call("PATCH", "deals/d1/", {"version": 1, "bid": 16}).status_code == 200
    assert part(table.read()["deals"][0], DEAL) == DEAL | {"bid": 16}

    wrong = {"version": 2, "points": DEAL["points"] - 1}
    assert refusal(table.call("PATCH", "deals/d1/", wrong)) == (400, ("points", "record_contradicts_points"))
    assert table.call("PATCH", "deals/d1/", wrong | {"record": None}).json()["record"] is None


def test_the_details_follow_a_swap_of_seats_and_still_agree_with_the_result(client):
    table = Table(client, DEAL | {"sitting_out": [5]}, players=[*NAMES, "Bora"])
    for one, other in ((0, 1), (3, 5)):
        assert table.call("POST", "swap/", {"one": one, "other": other}).status_code == 200
    [deal] = table.read()["deals"]

    assert (deal["declarer"], deal["friend"]) == (1, 5)
    assert deal["record"]["clockwise"] == [turn["seat"] for turn in deal["auction"]] == [1, 0, 2, 5, 4]
    assert table.call("PATCH", "deals/d1/", {"version": deal["version"], "note": "Final"}).status_code == 200
    assert table.send("d1", DEAL | {"sitting_out": [5]}, number=1).status_code == 200
