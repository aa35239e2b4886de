"""The auction: whose turn it is, which bids stand, and when it ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from common.refusals import Problem, Refusal
from common.text import Text
from scoring.engine.cards import Trump
from scoring.engine.deal import Bid, Contract
from scoring.engine.rules import HIGHEST_BID, AllPass, Rules


class Status(StrEnum):
    OPEN = "open"
    WON = "won"
    REDEAL = "redeal"


@dataclass(frozen=True)
class Auction:
    waiting: tuple[int, ...]  # who has not passed, starting with whoever is to speak
    status: Status = Status.OPEN
    bidder: int | None = None  # of the highest bid: the declarer, once it is won
    contract: Contract | None = None
    second_round: bool = False


def outbids(new: Contract, old: Contract | None) -> bool:
    """Suits have no rank."""
    return old is None or (new.bid, new.trump is Trump.NONE) > (old.bid, old.trump is Trump.NONE)


def run_auction(rules: Rules, clockwise: Sequence[int], bids: Sequence[Bid]) -> Auction:
    """`clockwise` starts with the opener. The first impossible bid is refused, with its place as its field."""
    auction = Auction(tuple(clockwise))
    for index, bid in enumerate(bids):
        if fault := _fault(rules, auction, clockwise, bid):
            code, reason = fault
            message = Text("Turn %(turn)s of the auction: %(reason)s", turn=index + 1, reason=reason)
            raise Refusal(Problem(str(index), code, message))
        auction = _after(rules, auction, clockwise, bid)
    return auction


def _fault(rules: Rules, auction: Auction, clockwise: Sequence[int], bid: Bid) -> tuple[str, Text] | None:
    if bid.seat in clockwise and bid.seat not in auction.waiting and auction.status is not Status.REDEAL:
        return "bid_after_pass", Text("A pass is final.")
    if auction.status is not Status.OPEN:
        return "auction_over", Text("The auction had already ended.")
    if bid.seat != auction.waiting[0]:
        return "out_of_turn", Text("It was another player's turn.")
    if bid.contract is None:
        return None
    if not (bids := rules.bids(bid.contract.trump)):
        return "no_trump_banned", Text("These rules do not allow no trump.")
    if bid.contract.bid not in bids:
        code = "bid_too_low" if bid.contract.bid < bids[0] else "bid_too_high"
        return code, Text("The bid must be a whole number from %(low)s to %(high)s.", low=bids[0], high=bids[-1])
    if not outbids(bid.contract, auction.contract):
        return "bid_not_higher", Text("A bid must be a higher number, or the same number in no trump over a suit.")
    return None


def _after(rules: Rules, auction: Auction, clockwise: Sequence[int], bid: Bid) -> Auction:
    if bid.contract:
        auction = replace(auction, waiting=(*auction.waiting[1:], bid.seat), bidder=bid.seat, contract=bid.contract)
    else:
        auction = replace(auction, waiting=auction.waiting[1:])
    if auction.waiting == (auction.bidder,) or auction.contract == Contract(HIGHEST_BID, Trump.NONE):
        return replace(auction, status=Status.WON)
    if auction.waiting:
        return auction
    if rules.all_pass is AllPass.SECOND_ROUND and not auction.second_round:
        return Auction(tuple(clockwise), second_round=True)
    return replace(auction, status=Status.REDEAL)
