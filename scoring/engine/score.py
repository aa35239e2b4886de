"""Who gains and loses what in one deal."""

from collections.abc import Mapping
from dataclasses import dataclass

from common.text import Text
from scoring.engine.cards import Trump
from scoring.engine.deal import Deal, Misdeal, Played, ScoresOnly
from scoring.engine.rules import FourPlayerFailure, PotGoesTo, Rules
from scoring.engine.stake import Outcome, Step, stake_for


@dataclass(frozen=True)
class Result:
    scores: Mapping[int, int]  # by seat; whoever sat out has no score
    steps: tuple[Step, ...]
    outcome: Outcome | None = None
    pot_change: int = 0

    @property
    def made(self) -> bool | None:
        return None if self.outcome in (None, Outcome.DRAWN) else self.outcome is Outcome.MADE


def score_deal(rules: Rules, deal: Deal, pot: int = 0) -> Result:
    match deal:
        case Played():
            return _played(rules, deal, pot)
        case Misdeal():
            return _misdeal(rules, deal)
        case ScoresOnly():
            scores = dict(zip(deal.playing, deal.scores, strict=True))
            return Result(scores, (Step("scores_only", Text("Scores as agreed.")),))


def _played(rules: Rules, deal: Played, pot: int) -> Result:
    stake = stake_for(rules, bid=deal.bid, no_trump=deal.trump is Trump.NONE, solo=deal.solo, points=deal.points)
    steps = stake.steps
    gain = stake.amount if stake.outcome is Outcome.MADE else -stake.amount

    scores = dict.fromkeys(deal.playing, -gain)
    if deal.friend is not None:
        scores[deal.friend] = gain
        four_failed = len(deal.playing) == 4 and stake.outcome is Outcome.FAILED
        if four_failed and rules.four_player_failure is FourPlayerFailure.DECLARER_ALONE:
            scores[deal.friend] = 0
            steps += (Step("declarer_alone", Text("The declarer pays alone.")),)
    scores[deal.declarer] = -sum(score for seat, score in scores.items() if seat != deal.declarer)

    if not pot or stake.outcome is not Outcome.MADE:
        return Result(scores, steps, stake.outcome)
    scores[deal.declarer] += pot
    if deal.friend is not None and rules.pot_goes_to is PotGoesTo.SIDE:
        share = pot * 2 // 5
        scores[deal.friend] += share
        scores[deal.declarer] -= share
    return Result(scores, (*steps, Step("pot", Text("Takes the pot of %(pot)s.", pot=pot))), stake.outcome, -pot)


def _misdeal(rules: Rules, deal: Misdeal) -> Result:
    scores = dict.fromkeys(deal.playing, 0)
    steps = (Step("misdeal", Text("Misdeal.")),)
    if deal.caller is None or not rules.misdeal_cost:
        return Result(scores, steps)
    scores[deal.caller] = -rules.misdeal_cost
    paid = Step("pot", Text("The caller pays %(cost)s into the pot.", cost=rules.misdeal_cost))
    return Result(scores, (*steps, paid), pot_change=rules.misdeal_cost)
