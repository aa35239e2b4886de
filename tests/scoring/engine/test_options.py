from dataclasses import dataclass, replace

import pytest

from common.text import Text
from scoring.engine.declaring import Group, option
from scoring.engine.options import DECLARED, read_rules, rules_key
from scoring.engine.presets import UNIT
from scoring.engine.rules import Rules

# As release 1.0.0 stored them. If one changes, every club's table splits into "different rules".
RELEASED_KEYS = [
    ("unit", "cb99f6ce02f3c5b6"),
    ("standard", "a039d45f082bd806"),
    ("network", "b5b2eb4953603143"),
    ("base-ten", "b14018bae0189428"),
    ("flat", "dc9afac4a1b17c6f"),
    ("majority", "bd23a2686bbf98c8"),
    ({"preset": "standard", "misdeal_cost": 2, "base": 11}, "1e1f1e7d0ca594e0"),
]


@dataclass(frozen=True)
class LaterRules(Rules):
    cap: int = option(0, Text("Cap"), Group.WORTH, between=(0, 20))
    tip: int = option(0, Text("Tip"), Group.WORTH, between=(0, 20))
    cuts: int = option(0, Text("Cuts"), Group.TABLE, between=(0, 3), affects_scores=False)


@pytest.mark.parametrize(("rules", "key"), RELEASED_KEYS)
def test_released_rules_keep_their_keys_even_when_options_are_added(rules, key):
    assert rules_key(read_rules(rules)) == key
    assert rules_key(LaterRules(**vars(read_rules(rules)))) == key


def test_a_new_option_changes_the_key_only_if_it_affects_scores():
    assert len({rules_key(one) for one in (UNIT, LaterRules(cap=1), LaterRules(cap=2), LaterRules(tip=1))}) == 4
    assert rules_key(LaterRules(cuts=1)) == rules_key(UNIT)


@pytest.mark.parametrize("name", DECLARED)
def test_an_option_has_a_range_or_words_for_every_value_and_enters_the_key_as_it_says(name):
    declared = DECLARED[name]
    kind = type(declared.default)
    if declared.between:
        values = declared.between
    else:
        values = [False, True] if kind is bool else list(kind)
        assert set(declared.choices) == set(values)
    keys = {rules_key(replace(UNIT, **{name: value})) for value in values}
    assert len(keys) == (len(values) if declared.affects_scores else 1)
