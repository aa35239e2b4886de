"""Which of the further options would explain a deal that no preset scores as a table remembers it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any
from urllib.parse import urlencode

from common.text import Text
from scoring.engine.options import RANGES
from scoring.engine.presets import PRESETS
from scoring.engine.rules import BackRun, Rules
from scoring.house_rules.option_words import option_words
from scoring.house_rules.samples import Sample

Scorer = Callable[[Rules], Sample]

TRIED: dict[str, tuple[Any, ...]] = {
    "failure_below_min": (True,),
    "no_trump_counts_higher": (True,),
    "double_back_run": (BackRun.DEFENDERS_REACH_MIN,),
    "failure_per_bid": tuple(range(1, RANGES["failure_per_bid"][1] + 1)),
    "run_unit": tuple(range(1, RANGES["run_unit"][1] + 1)),
}
# The value that stands for the rest when there is no score to look for.
_EXAMPLES: dict[str, Any] = {option: values[0] for option, values in TRIED.items()} | {"run_unit": 20}


@dataclass(frozen=True)
class Proposal:
    preset: str
    changes: Mapping[str, object]
    sample: Sample

    @property
    def words(self) -> list[tuple[Text, object]]:
        return [option_words(option, value) for option, value in self.changes.items()]

    @property
    def query(self) -> str:
        return urlencode(self.changes)


def variations(preset: str, score: Scorer) -> list[Proposal]:
    """Each further option that would change what the preset pays for this deal."""
    plain = score(PRESETS[preset]).scores
    tried = (_proposal(preset, {option: value}, score) for option, value in _EXAMPLES.items())
    return [one for one in tried if one.sample.scores != plain]


def matches(declarer: int, score: Scorer) -> list[Proposal]:
    """The rules that give the declarer this score with the fewest changes to a preset, and at best with none.

    The sign is ignored, since a phone's keys for numbers may have no minus.
    """
    for count in range(len(TRIED) + 1):
        tried = (one for preset in PRESETS for one in _with_changes(preset, count, score))
        if found := [one for one in tried if abs(one.sample.declarer) == abs(declarer)]:
            return found
    return []


def proposed_rules(preset: str, query: Mapping[str, object]) -> Rules:
    """The rules behind a proposal's link. Nothing there is typed, so whatever makes no sense is dropped."""
    changes = {option: value for option, values in TRIED.items() for value in values if str(value) == query.get(option)}
    return replace(PRESETS[preset], **changes)


def _with_changes(preset: str, count: int, score: Scorer) -> Iterator[Proposal]:
    rules = PRESETS[preset]
    # An option that has no part in this deal's working would only multiply the search.
    working = _working(score(rules))
    bearing = [name for name, value in _EXAMPLES.items() if _working(score(replace(rules, **{name: value}))) != working]
    for options in combinations(bearing, count):
        for values in product(*(TRIED[option] for option in options)):
            yield _proposal(preset, dict(zip(options, values, strict=True)), score)


def _working(sample: Sample) -> list[str]:
    return [str(step.text) for step in sample.steps]


def _proposal(preset: str, changes: dict[str, Any], score: Scorer) -> Proposal:
    return Proposal(preset, changes, score(replace(PRESETS[preset], **changes)))
