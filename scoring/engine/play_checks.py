"""Checks a deal's auction and its tricks against the result that was entered."""

from collections.abc import Iterator

from common.refusals import Problem, Problems
from common.text import Text
from scoring.engine.auction import Status, run_auction
from scoring.engine.contract import lowest_bid_after_change
from scoring.engine.deal import Played
from scoring.engine.play_facts import speaking_order
from scoring.engine.replay import Replay, replay
from scoring.engine.rules import Rules


def replay_of(rules: Rules, deal: Played) -> Replay | None:
    if deal.record is None or deal.call is None:
        return None
    return replay(rules, deal.record, declarer=deal.declarer, trump=deal.trump, call=deal.call, named=deal.friend)


def auction_problems(rules: Rules, deal: Played) -> Iterator[Problem]:
    if not deal.auction:
        return
    problems = Problems()
    with problems.gathering("auction"):
        auction = run_auction(rules, speaking_order(deal.auction, deal.playing), deal.auction)
    if problems.found:
        yield from problems.found
    elif auction.status is not Status.WON or auction.contract is None:
        yield Problem("auction", "auction_not_won", Text("Nobody has won this auction yet."))
    elif auction.bidder != deal.declarer:
        yield Problem(
            "auction", "auction_contradicts_declarer", Text("Someone other than the declarer won the auction.")
        )
    elif deal.opening and deal.opening != auction.contract:
        yield Problem("opening", "auction_contradicts_opening", Text("The auction ended on another contract."))
    elif deal.bid < (lowest := lowest_bid_after_change(rules, auction.contract, deal.trump)) and not deal.opening:
        message = Text("From that opening contract, the final bid would have to be %(bid)s or more.", bid=lowest)
        yield Problem("auction", "illegal_contract_change", message)


def record_problems(rules: Rules, deal: Played) -> Iterator[Problem]:
    """After an illegal play, the ruling decides the result and the tricks do not."""
    if deal.record is None:
        return
    if (found := replay_of(rules, deal)) is None:
        yield Problem("call", "call_missing", Text("A deal with its tricks needs its call."))
    elif found.illegal:
        for play in () if deal.record.ruling else found.illegal:
            message = Text("%(fault)s Give a ruling to record it.", fault=play.explanation)
            yield Problem(f"record.tricks.{play.number - 1}", "illegal_play", message)
    else:
        if (found.friend, found.solo) != (deal.friend, deal.solo):
            yield Problem("friend", "record_contradicts_side", Text("The tricks show another friend, or a solo."))
        if found.points != deal.points:
            message = Text("The tricks and the discards come to %(points)s points.", points=found.points)
            yield Problem("points", "record_contradicts_points", message)
