"""The referee's questions, from plain data to plain data. The API and the pages both ask here. Nothing is stored."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from django.utils.translation import gettext

from common.inputs import read_choice, read_whole
from common.refusals import Problem, Problems, Refusal
from common.text import Text
from scoring.engine.auction import run_auction
from scoring.engine.cards import PACK, Trump
from scoring.engine.contract import explain_change, lowest_bid_after_change
from scoring.engine.deal import MAX_PLAYING, MIN_PLAYING, TRICKS, Call, Contract, Trick
from scoring.engine.hand import judge_hand
from scoring.engine.options import read_rules
from scoring.engine.play_facts import read_bids, read_cards, read_record, read_trick
from scoring.engine.replay import Replay, replay
from scoring.engine.rules import HIGHEST_BID, Rules
from scoring.engine.trick import allowed, judge
from scoring.referee_serializers import (
    AuctionAnswer,
    ChangeAnswer,
    LegalAnswer,
    MisdealAnswer,
    ReplayAnswer,
    TrickAnswer,
)

Data = Mapping[str, Any]
Answer = dict[str, Any]


def who_wins(data: Data) -> Answer:
    return TrickAnswer.write(judge(*_read_table(data, set(), whole=True)))


def which_are_legal(data: Data) -> Answer:
    problems = Problems()
    seen: set[str] = set()
    with problems.gathering():
        table = _read_table(data, seen, whole=False)
    with problems.gathering():
        hand = read_cards(data.get("hand"), "hand", seen, fewest=1, most=TRICKS)
    problems.refuse_if_any()
    return LegalAnswer.write(allowed(*table, hand))


def is_it_a_misdeal(data: Data) -> Answer:
    problems = Problems()
    with problems.gathering():
        rules = read_rules(data.get("rules"))
    with problems.gathering():
        hand = read_cards(data.get("hand"), "hand", set(), fewest=TRICKS, most=TRICKS)
    problems.refuse_if_any()
    return MisdealAnswer.write(SimpleNamespace(**vars(judge_hand(rules, hand)), code=rules.misdeal_hand))


def what_a_change_costs(data: Data) -> Answer:
    """From the `bid` and `trump` that won the auction: the lowest bid in each trump, or null where there is none."""
    rules = read_rules(data.get("rules"))
    trump = _read_trump(data, rules)
    opening = Contract(read_whole(data.get("bid"), "bid", rules.lowest_bid(trump), HIGHEST_BID), trump)
    changes = {}
    for new in Trump:
        lowest = lowest_bid_after_change(rules, opening, new)
        reason = explain_change(rules, opening, new).render(gettext)
        changes[new.value] = {"bid": lowest if lowest in rules.bids(new) else None, "reason": reason}
    return ChangeAnswer.write(SimpleNamespace(changes=changes))


def how_the_auction_stands(data: Data) -> Answer:
    """Seats speak in rising order, starting with the `opener`, who is otherwise whoever spoke first."""
    rules = read_rules(data.get("rules"))
    seats = list(range(read_whole(data.get("players", MAX_PLAYING), "players", MIN_PLAYING, MAX_PLAYING)))
    problems = Problems()
    with problems.gathering("auction"):
        bids = read_bids(data.get("auction"), seats)
    problems.refuse_if_any()
    opener = read_whole(data.get("opener", bids[0].seat if bids else 0), "opener", 0, seats[-1])
    with problems.gathering("auction"):
        auction = run_auction(rules, seats[opener:] + seats[:opener], bids)
    problems.refuse_if_any()
    return AuctionAnswer.write(auction)


def replay_the_deal(data: Data) -> Answer:
    """Seats are 0 to 4, unless `clockwise` names others."""
    given = data.get("clockwise")
    seats = {seat for seat in given if isinstance(seat, int)} if isinstance(given, list) else set(range(MAX_PLAYING))
    problems = Problems()
    with problems.gathering():
        rules = read_rules(data.get("rules"))
        trump = _read_trump(data, rules)
    with problems.gathering():
        record = read_record(data, seats)
    if (call := data.get("call")) not in (*PACK, *Call):
        message = Text("The call is a card, such as SA or JOKER, or one of: %(all)s.", all=", ".join(Call))
        problems.add("call", "unknown_call", message)
    for field in ("declarer", "friend") if call == Call.PLAYER else ("declarer",):
        if type(data.get(field)) is not int or data[field] not in seats:
            problems.add(field, f"{field}_not_playing", Text("Choose someone who is playing this deal."))
    if call == Call.PLAYER and not problems.about("declarer", "friend") and data["friend"] == data["declarer"]:
        message = Text("The declarer cannot be the friend. A call on your own card is a secret solo.")
        problems.add("friend", "friend_is_declarer", message)
    problems.refuse_if_any()
    found = replay(rules, record, declarer=data["declarer"], trump=trump, call=str(call), named=data.get("friend"))
    return replay_document(found)


def replay_document(found: Replay) -> Answer:
    return ReplayAnswer.write(found)


def _read_trump(data: Data, rules: Rules) -> Trump:
    if not rules.bids(trump := read_choice(data.get("trump"), "trump", Trump)):
        raise Refusal(Problem("trump", "no_trump_banned", Text("These rules do not allow no trump.")))
    return trump


def _read_table(data: Data, seen: set[str], *, whole: bool) -> tuple[Rules, Trump, int, Trick]:
    problems = Problems()
    with problems.gathering():
        rules = read_rules(data.get("rules"))
        trump = _read_trump(data, rules)
    with problems.gathering():
        number = read_whole(data.get("trick"), "trick", 1, TRICKS)
    with problems.gathering():
        trick = read_trick(data, seen, whole=whole)
    problems.refuse_if_any()
    return rules, trump, number, trick
