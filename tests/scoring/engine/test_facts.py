import pytest

from common.refusals import Refusal
from scoring.engine.deal import reseated
from scoring.engine.facts import read_deal
from scoring.engine.options import read_rules, rules_data
from scoring.engine.presets import PRESETS, UNIT
from tests.builders import codes, facts, misdeal, solo


@pytest.mark.parametrize(
    ("deal", "field", "code"),
    [
        (facts(bid=12), "bid", "bid_too_low"),
        (facts(bid=21), "bid", "bid_too_high"),
        (facts(bid="15"), "bid", "bad_bid"),
        (facts(trump="stars"), "trump", "unknown_trump"),
        (facts(trump=[]), "trump", "unknown_trump"),
        (facts(points=21), "points", "bad_points"),
        (facts(points=-1), "points", "bad_points"),
        (facts(points=15.5), "points", "bad_points"),
        (facts(points=True), "points", "bad_points"),
        (facts(declarer=None), "declarer", "declarer_missing"),
        (facts(declarer=5), "declarer", "declarer_not_playing"),
        (facts(sitting_out=[0]), "declarer", "declarer_not_playing"),
        (facts(sitting_out=[3]), "friend", "friend_not_playing"),
        (facts(friend=0), "friend", "friend_is_declarer"),
        (facts(friend=None), "friend", "friend_or_solo_missing"),
        (facts(solo="secret"), "solo", "friend_and_solo"),
        (solo("loud"), "solo", "unknown_solo"),
        (facts(sitting_out=[1, 2]), "friend", "friend_with_three"),
        (facts(sitting_out=[1, 2, 4]), "sitting_out", "too_few_playing"),
        (facts(sitting_out=[9]), "sitting_out", "bad_seats"),
        (facts(sitting_out=0), "sitting_out", "bad_seats"),
        (facts(call="no_friend"), "call", "call_contradicts_side"),
        (solo(call="JOKER"), "call", "call_contradicts_side"),
        (solo("secret", call="player"), "call", "call_contradicts_side"),
        (facts(call="S1"), "call", "unknown_call"),
        (facts(call="SA", points=0), "call", "mighty_without_points"),
        (facts(call="DA", trump="spades", points=0), "call", "mighty_without_points"),
        (facts(opening={"bid": 14, "trump": "clubs"}), "opening", "illegal_contract_change"),
        (facts(opening={"bid": 16, "trump": "hearts"}), "opening", "illegal_contract_change"),
        (facts(opening={"bid": 14, "trump": "none"}), "opening", "illegal_contract_change"),
        (facts(opening={"bid": 9, "trump": "hearts"}), "opening.bid", "bid_too_low"),
        (facts(note="a\x00b"), "note", "unprintable"),
        (facts(kind="bonus"), "kind", "unknown_kind"),
        (misdeal(caller=7), "caller", "caller_not_playing"),
        ({"kind": "scores", "scores": [3, -6, 3, 3, 3]}, "scores", "scores_not_zero"),
        ({"kind": "scores", "scores": [1, -1]}, "scores", "too_few_playing"),
        ({"kind": "scores", "scores": [1, -1, "0"]}, "scores", "bad_scores"),
    ],
)
def test_a_wrong_deal_is_refused_for_its_one_fault(deal, field, code):
    with pytest.raises(Refusal) as refused:
        read_deal(deal, UNIT, 5)
    assert codes(refused) == {(field, code)}


def test_every_problem_is_reported_at_once():
    with pytest.raises(Refusal) as refused:
        read_deal(facts(bid=3, trump="none", points=30, friend=0), read_rules({"no_trump": "banned"}), 6)
    assert {code for _, code in codes(refused)} == {
        "bid_too_low",
        "no_trump_banned",
        "bad_points",
        "friend_is_declarer",
        "too_many_playing",
    }


def test_only_no_trump_opens_lower():
    with pytest.raises(Refusal, match="from 13 to 20"):
        read_deal(facts(bid=12), read_rules({"no_trump": "opens_lower"}), 5)


@pytest.mark.parametrize(
    "deal",
    [
        facts(call="SA", trump="spades", points=0),
        solo("secret", call="first_trick"),
        solo(call="no_friend"),
        facts(opening={"bid": 13, "trump": "clubs"}),
        facts(trump="none", opening={"bid": 14, "trump": "clubs"}),
    ],
)
def test_details_that_fit_are_kept(deal):
    read = read_deal(deal, UNIT, 5)
    assert (read.call, read.opening and read.opening.bid) == (deal.get("call"), deal.get("opening", {}).get("bid"))


def test_reseating_moves_roles_scores_and_who_sat_out():
    swap = {0: 5, 5: 0}
    played = reseated(read_deal(facts(sitting_out=[5]), UNIT, 6), swap)
    assert played == read_deal(facts(declarer=5, sitting_out=[0]), UNIT, 6)
    agreed = reseated(read_deal({"kind": "scores", "scores": [3, -1, -2]}, UNIT, 6), swap)
    assert (agreed.playing, agreed.scores) == ((1, 2, 5), (-1, -2, 3))


def test_every_wrong_option_is_named():
    with pytest.raises(Refusal) as refused:
        read_rules({"preset": "majority", "min_bid": 9, "colour": 1, "double_run": "yes", "failure": "shortfall"})
    assert codes(refused) == {
        ("rules.min_bid", "out_of_range"),
        ("rules.colour", "unknown_option"),
        ("rules.double_run", "not_true_or_false"),
        ("rules.failure", "contradictory_options"),
    }


@pytest.mark.parametrize("name", PRESETS)
def test_a_full_copy_of_the_rules_does_not_lean_on_its_preset(name):
    copy = rules_data(PRESETS[name]) | {"preset": "flat"}
    assert rules_data(read_rules(copy)) == copy
