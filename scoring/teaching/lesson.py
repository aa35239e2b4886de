"""The parts of the explanation, in the order in which a newcomer needs them."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.text import Text
from scoring.engine.rules import Rules
from scoring.house_rules.samples import Sample, worked_examples
from scoring.teaching import play, scores


@dataclass(frozen=True)
class Part:
    title: Text
    sentences: Sequence[Text]
    examples: Sequence[Sample] = ()


def lesson(rules: Rules) -> list[Part]:
    return [
        Part(Text("The cards and the aim"), [*play.aim(rules)]),
        Part(Text("Dealing the cards"), [*play.dealing(rules)]),
        Part(Text("Bidding to be declarer"), [*play.auction(rules)]),
        Part(Text("Taking the kitty"), [*play.kitty(rules)]),
        Part(Text("Calling a friend"), [*play.call(rules)]),
        Part(Text("Three special cards"), [*play.special_cards(rules)]),
        Part(Text("Playing the cards"), [*play.tricks(rules)]),
        Part(Text("Scoring a deal"), [*scores.scoring(rules)]),
        Part(Text("Worked examples"), [Text("The unit is the stake before any doubling.")], worked_examples(rules)),
        Part(Text("With more or fewer than five"), [*scores.head_counts(rules)]),
        Part(Text("Tips and common mistakes"), [*play.tips()]),
    ]
