"""Whether a hand is poor enough to demand a redeal."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.text import Text
from scoring.engine.cards import JOKER, points_in
from scoring.engine.rules import MisdealHand, Rules


@dataclass(frozen=True)
class HandVerdict:
    misdeal: bool
    reason: Text


def judge_hand(rules: Rules, hand: Sequence[str]) -> HandVerdict:
    if rules.misdeal_hand is MisdealHand.NEVER:
        return HandVerdict(False, Text("Under these rules no hand is a misdeal."))
    if rules.misdeal_hand is MisdealHand.NO_POINTS:
        reason = Text("A misdeal is a hand with no point card. This one has %(points)s.", points=points_in(hand))
        return HandVerdict(not points_in(hand), reason)
    halves = sum(map(_halves, hand))
    reason = Text(
        "A misdeal is a hand worth ½ or less, counting A K Q J as 1, a ten as ½, ♠A as 0 and the joker as −1. "
        "This one is worth %(worth)s.",
        worth=f"{halves / 2:g}".replace("-", "−"),
    )
    return HandVerdict(halves <= 1, reason)


def _halves(card: str) -> int:
    if card in (JOKER, "SA"):
        return -2 if card == JOKER else 0
    return 1 if card.endswith("10") else 2 * points_in([card])
