"""All that comes before the first lead: misdeals, the auction and the change of contract."""

import pytest

from common.refusals import Refusal
from scoring.engine.auction import run_auction
from scoring.engine.cards import Trump
from scoring.engine.contract import lowest_bid_after_change
from scoring.engine.deal import Bid, Contract
from scoring.engine.hand import judge_hand
from scoring.engine.options import read_rules
from tests.builders import codes

TRUMPS = {trump.value[0]: trump for trump in Trump}
ALL_PASS = "0 1 2 3 4"


def contract(text):
    return Contract(int(text[:-1]), TRUMPS[text[-1]])


def auction(turns, **options):
    """`0:13h 1` is seat 0 bidding 13 hearts and seat 1 passing."""
    bids = [Bid(int(turn[0]), contract(turn[2:]) if turn[2:] else None) for turn in turns.split()]
    return run_auction(read_rules(options), range(5), bids)


@pytest.mark.parametrize(
    ("turns", "declarer", "won_at"),
    [
        ("0:13h 1 2 3 4", 0, "13h"),
        ("0 1 2 3 4:13c", 4, "13c"),
        ("0:13s 1:13n 2 3:14c 4 0 1:15d 3", 1, "15d"),
        ("0:20s 1:20n", 1, "20n"),
    ],
)
def test_the_auction_ends_when_one_bidder_is_left_or_at_20_no_trump(turns, declarer, won_at):
    ended = auction(turns)
    assert (ended.status, ended.bidder, ended.contract) == ("won", declarer, contract(won_at))
    assert auction(turns.rpartition(" ")[0]).status == "open"


@pytest.mark.parametrize(
    ("turns", "options", "code"),
    [
        ("0 1:13h 2:14h 3 4 0:15h", {}, "bid_after_pass"),
        ("0:13h 2:14h", {}, "out_of_turn"),
        ("0:14c 1:14s", {}, "bid_not_higher"),
        ("0:14s 1:14c", {}, "bid_not_higher"),
        ("0:14n 1:14n", {}, "bid_not_higher"),
        ("0:14n 1:14s", {}, "bid_not_higher"),
        ("0:14s 1:13n", {}, "bid_not_higher"),
        ("0:12n", {}, "bid_too_low"),
        ("0:12s", {"no_trump": "opens_lower"}, "bid_too_low"),
        ("0:21s", {}, "bid_too_high"),
        ("0:14n", {"no_trump": "banned"}, "no_trump_banned"),
        ("0:20n 1", {}, "auction_over"),
        (f"{ALL_PASS} 0:13h", {}, "auction_over"),
    ],
)
def test_an_impossible_bid_is_refused_with_its_place(turns, options, code):
    with pytest.raises(Refusal) as refused:
        auction(turns, **options)
    assert codes(refused) == {(str(turns.count(" ")), code)}


def test_no_trump_may_open_one_lower_where_the_rules_say_so():
    assert auction("0:12n 1 2 3 4", no_trump="opens_lower").contract == contract("12n")


def test_when_all_pass_there_is_a_redeal_or_first_a_second_round():
    assert auction(ALL_PASS, all_pass="redeal").status == "redeal"
    assert auction(ALL_PASS, all_pass="second_round").waiting == (0, 1, 2, 3, 4)
    assert auction(f"{ALL_PASS} 0 1:13h 2 3 4", all_pass="second_round").status == "won"
    assert auction(f"{ALL_PASS} {ALL_PASS}", all_pass="second_round").status == "redeal"


@pytest.mark.parametrize("to_suit", range(4))
@pytest.mark.parametrize("to_no_trump", range(4))
def test_changing_the_trump_raises_the_bid_by_its_price(to_suit, to_no_trump):
    rules = read_rules({"trump_change": to_suit, "no_trump_change": to_no_trump})
    changes = [("14h", "h"), ("14n", "n"), ("14h", "s"), ("14n", "s"), ("14h", "n")]
    lowest = [lowest_bid_after_change(rules, contract(opening), TRUMPS[new]) for opening, new in changes]
    assert lowest == [14, 14, 14 + to_suit, 14 + to_suit, 14 + to_no_trump]


def test_a_free_change_does_not_go_under_the_lowest_bid():
    rules = read_rules({"no_trump": "opens_lower", "trump_change": 0})
    assert lowest_bid_after_change(rules, contract("12n"), Trump.CLUBS) == 13


@pytest.mark.parametrize(
    ("cards", "no_points", "half_point"),
    [
        ("", True, True),
        ("JOKER", True, True),
        ("H10", False, True),
        ("H10 S10", False, False),
        ("HJ", False, False),
        ("DA", False, False),
        ("SA H10", False, True),
        ("JOKER HK D10", False, True),
        ("JOKER HK DQ", False, False),
    ],
)
def test_which_hands_may_demand_a_redeal(cards, no_points, half_point):
    hand = f"{cards} C2 C3 C4 C5 C6 C7 C8 C9 D2 D3".split()[:10]
    options = ("never", "no_points", "half_point")
    verdicts = [judge_hand(read_rules({"misdeal_hand": option}), hand).misdeal for option in options]
    assert verdicts == [False, no_points, half_point]
