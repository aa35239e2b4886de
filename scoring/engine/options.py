"""Rules to and from plain data: a preset's name, or a preset with changes."""

from collections.abc import Mapping
from dataclasses import fields, replace
from enum import StrEnum
from typing import Any

from common.inputs import quoted, read_choice, read_flag, read_whole
from common.refusals import Problem, Problems, Refusal
from common.text import Text
from scoring.engine.presets import PRESETS, UNIT
from scoring.engine.rules import Failure, Rules, Target

OPTIONS = tuple(field.name for field in fields(Rules) if field.name != "preset")
SCORING_OPTIONS = (
    *("min_bid", "no_trump", "target", "base", "per_bid", "per_overtrick", "bonus", "floor", "failure"),
    *(option for option in OPTIONS if option.startswith("double_")),
    *("four_player_failure", "misdeal_cost", "pot_goes_to"),
)

RANGES = {
    "min_bid": (10, 20),
    "base": (0, 20),
    "per_bid": (0, 10),
    "per_overtrick": (0, 10),
    "bonus": (0, 20),
    "floor": (0, 20),
    "misdeal_cost": (0, 20),
    "trump_change": (0, 3),
    "no_trump_change": (0, 3),
}


def read_rules(data: object) -> Rules:
    if data is None:
        return UNIT
    if isinstance(data, str):
        return _preset(data, "rules")
    if not isinstance(data, Mapping):
        message = Text("Rules are a preset's name, or a preset with changes.")
        raise Refusal(Problem("rules", "bad_rules", message))

    problems = Problems()
    rules = UNIT
    with problems.gathering("rules"):
        rules = _preset(data.get("preset", UNIT.preset), "preset")
    changes = {}
    for option, value in data.items():
        if option != "preset":
            with problems.gathering("rules"):
                changes[option] = _read_option(option, value)
    rules = replace(rules, **changes)
    if rules.target is Target.MAJORITY and rules.failure is Failure.SHORTFALL:
        message = Text("When eleven points win there is no bid to fall short of, so a failure must mirror a success.")
        problems.add("rules.failure", "contradictory_options", message)
    problems.refuse_if_any()
    return rules


def rules_data(rules: Rules) -> dict[str, Any]:
    """Every option spelled out, so that the copy outlives any change to its preset."""
    return {name: value.value if isinstance(value, StrEnum) else value for name, value in vars(rules).items()}


def changed_options(rules: Rules) -> list[str]:
    preset = PRESETS[rules.preset]
    return [option for option in OPTIONS if getattr(rules, option) != getattr(preset, option)]


def _preset(name: object, field: str) -> Rules:
    if not isinstance(name, str) or name not in PRESETS:
        message = Text(
            "There is no preset “%(name)s”. Choose from: %(all)s.", name=quoted(name), all=", ".join(PRESETS)
        )
        raise Refusal(Problem(field, "unknown_preset", message))
    return PRESETS[name]


def _read_option(option: str, value: object) -> Any:
    if option not in OPTIONS:
        message = Text("There is no option “%(name)s”.", name=quoted(option))
        raise Refusal(Problem(quoted(option), "unknown_option", message))
    if option == "base" and value is None:
        return None
    if option in RANGES:
        return read_whole(value, option, *RANGES[option])
    kind: Any = type(getattr(UNIT, option))
    if kind is bool:
        return read_flag(value, option)
    return read_choice(value, option, kind)
