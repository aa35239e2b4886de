"""Made-up deals, scored by the engine, that show what a set of rules does."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.text import Text
from scoring.engine.cards import Trump
from scoring.engine.deal import Played, Solo
from scoring.engine.rules import HIGHEST_BID, Rules, Target
from scoring.engine.score import score_deal
from scoring.engine.stake import HALF_THE_POINTS, Step
from scoring.sheets.words import contract_words

_SOLOS = {
    Solo.ANNOUNCED: Text("no friend"),
    Solo.SECRET: Text("secret solo"),
}


@dataclass(frozen=True)
class Sample:
    words: Text
    declarer: int
    friend: int | None
    defender: int
    steps: Sequence[Step]

    @property
    def scores(self) -> tuple[int | None, ...]:
        return self.declarer, self.friend, self.defender


def sample(rules: Rules, bid: int, trump: Trump, points: int, solo: Solo | None = None, players: int = 5) -> Sample:
    friend = None if solo else 1
    deal = Played(
        playing=tuple(range(players)), declarer=0, bid=bid, trump=trump, points=points, friend=friend, solo=solo
    )
    result = score_deal(rules, deal)
    words = Text("%(contract)s, took %(points)s", contract=contract_words(deal), points=points)
    if solo:
        words = Text("%(deal)s, %(side)s", deal=words, side=_SOLOS[solo])
    return Sample(words, result.scores[0], None if solo else result.scores[1], result.scores[2], result.steps)


def usual_bid(rules: Rules) -> int:
    return min(rules.min_bid + 2, HIGHEST_BID)


def failing_points(rules: Rules) -> int:
    return HALF_THE_POINTS - 1 if rules.target is Target.MAJORITY else usual_bid(rules) - 2


def few_samples(rules: Rules) -> list[Sample]:
    """Short enough to stay in sight on a phone while options are changed."""
    bid = usual_bid(rules)
    over = min(bid + 1, HIGHEST_BID)
    return [
        sample(rules, bid, Trump.HEARTS, over),
        sample(rules, bid, Trump.CLUBS, 8),
        sample(rules, over, Trump.NONE if rules.bids(Trump.NONE) else Trump.SPADES, 20),
        sample(rules, bid, Trump.DIAMONDS, bid, Solo.ANNOUNCED),
    ]


def worked_examples(rules: Rules) -> list[Sample]:
    bid = usual_bid(rules)
    made, heavy_loss, run, alone = few_samples(rules)
    failed = sample(rules, bid, Trump.HEARTS, failing_points(rules))
    return [made, failed, heavy_loss, run, alone, sample(rules, bid, Trump.DIAMONDS, bid, Solo.SECRET)]
