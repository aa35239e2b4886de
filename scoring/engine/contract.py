"""What a contract may become once the declarer has seen the kitty."""

from common.text import Text
from scoring.engine.cards import Trump
from scoring.engine.deal import Contract
from scoring.engine.rules import Rules


def lowest_bid_after_change(rules: Rules, opening: Contract, trump: Trump) -> int:
    """Above 20 when the change is impossible."""
    if trump is opening.trump:
        return opening.bid
    cost = rules.no_trump_change if trump is Trump.NONE else rules.trump_change
    return max(opening.bid + cost, rules.lowest_bid(trump))


def explain_change(rules: Rules, opening: Contract, trump: Trump) -> Text:
    if trump is opening.trump:
        return Text("Keeping the trump costs nothing, and the bid may be raised.")
    if not rules.bids(trump):
        return Text("These rules do not allow no trump.")
    if lowest_bid_after_change(rules, opening, trump) not in rules.bids(trump):
        return Text("That change would take the bid above 20.")
    if trump is Trump.NONE:
        return Text("Changing to no trump raises the bid by at least %(cost)s.", cost=rules.no_trump_change)
    return Text("Changing to another suit raises the bid by at least %(cost)s.", cost=rules.trump_change)
