"""What a contract may become once the declarer has seen the kitty."""

from scoring.engine.cards import Trump
from scoring.engine.deal import Contract
from scoring.engine.rules import Rules


def lowest_bid_after_change(rules: Rules, opening: Contract, trump: Trump) -> int:
    """Above 20 when the change is impossible."""
    if trump is opening.trump:
        return opening.bid
    cost = rules.no_trump_change if trump is Trump.NONE else rules.trump_change
    return max(opening.bid + cost, rules.lowest_bid(trump))
