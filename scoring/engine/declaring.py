"""How a field of `Rules` says all that the rest of the site needs to know about it."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum
from typing import Any, TypeVar

from common.text import Text

Value = TypeVar("Value")


class Group(Enum):
    """The headings of the house rules editor."""

    WORTH = Text("What a deal is worth")
    DOUBLES = Text("Doubles")
    AUCTION = Text("The auction and the kitty")
    CARDS = Text("Playing the cards")
    MISDEALS = Text("Misdeals and the pot")
    TABLE = Text("Around the table")


@dataclass(frozen=True)
class Option:
    default: object
    label: Text
    group: Group
    choices: Mapping[object, Text]  # words for each value that is not a number
    between: tuple[int, int] | None  # the lowest and the highest, for a number
    affects_scores: bool  # if so, games that differ in it are "scored under different rules"
    leads_group: bool  # it is shown before the rest of its group
    idle_when: Mapping[str, Container[object]]  # values of other options, any of which leaves it nothing to do


def option(
    default: Value,
    label: Text,
    group: Group,
    *,
    choices: Mapping[object, Text] | None = None,
    between: tuple[int, int] | None = None,
    affects_scores: bool = True,
    leads_group: bool = False,
    idle_when: Mapping[str, Container[object]] | None = None,
) -> Value:
    declared = Option(default, label, group, choices or {}, between, affects_scores, leads_group, idle_when or {})
    return field(default=default, metadata={"option": declared})


def options_of(rules: Any) -> dict[str, Option]:
    """By name, in the order of the fields."""
    return {one.name: one.metadata["option"] for one in fields(rules) if one.name != "preset"}
