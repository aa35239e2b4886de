"""Every stake that a set of rules can produce, so that a phone previews a deal by look-up and knows no formula."""

from functools import lru_cache
from typing import Any

from django.utils.translation import get_language, gettext

from scoring.engine.cards import ALL_POINTS, Trump, mighty, ripper
from scoring.engine.deal import Solo
from scoring.engine.options import rules_data
from scoring.engine.rules import Rules
from scoring.engine.stake import stake_for


def stakes_document(rules: Rules) -> dict[str, Any]:
    return _stakes(rules, get_language())


@lru_cache(maxsize=32)
def _stakes(rules: Rules, language: str) -> dict[str, Any]:
    sentences: dict[str, int] = {}  # a few dozen sentences explain a thousand stakes

    def entry(bid: int, no_trump: bool, solo: Solo | None, points: int) -> list[object]:
        stake = stake_for(rules, bid=bid, no_trump=no_trump, solo=solo, points=points)
        steps = [sentences.setdefault(step.text.render(gettext), len(sentences)) for step in stake.steps]
        return [stake.outcome.value, stake.amount, steps]

    table = {
        f"{bid} {kind} {solo or 'friend'}": [
            entry(bid, trump is Trump.NONE, solo, points) for points in range(ALL_POINTS + 1)
        ]
        for kind, trump in (("suit", Trump.SPADES), ("none", Trump.NONE))
        for bid in rules.bids(trump)
        for solo in (None, *Solo)
    }
    trumps = {
        trump.value: {"bids": list(rules.bids(trump)), "mighty": mighty(trump), "ripper": ripper(trump)}
        for trump in Trump
    }
    return {"rules": rules_data(rules), "trumps": trumps, "table": table, "sentences": list(sentences)}
