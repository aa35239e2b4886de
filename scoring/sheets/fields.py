"""Serializer fields for the game's own kinds of value."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from common.api.serializers import OPTIONAL
from common.inputs import MAX_NAME_LENGTH
from scoring.engine.cards import PACK
from scoring.engine.deal import MAX_SEATS
from scoring.engine.options import DECLARED, OPTIONS, RANGES, rules_data
from scoring.engine.presets import PRESETS, UNIT
from scoring.engine.rules import Rules
from scoring.models import MAX_ROWS


def seat(**options: Any) -> s.IntegerField:
    return s.IntegerField(min_value=0, max_value=MAX_SEATS - 1, **options)


def seats(**options: Any) -> s.ListField:
    return s.ListField(child=seat(), **options)


def names(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(max_length=MAX_NAME_LENGTH), min_length=3, max_length=MAX_SEATS, **options)


def key(**options: Any) -> s.RegexField:
    return s.RegexField(r"^[A-Za-z0-9_-]{1,64}$", **options)


def choice(kind: type[StrEnum], **options: Any) -> s.ChoiceField:
    return s.ChoiceField([value.value for value in kind], **options)


def cards(**options: Any) -> s.ListField:
    return s.ListField(child=s.ChoiceField(PACK), **options)


def length(**options: Any) -> s.IntegerField:
    return s.IntegerField(min_value=1, max_value=MAX_ROWS, help_text="Null is open-ended.", **OPTIONAL, **options)


class OffsetDateTimeField(s.DateTimeField):
    def to_representation(self, value: datetime) -> str:
        """A game's times were released with `+00:00`, where DRF writes `Z`."""
        return value.isoformat()


def _option_schema(option: str) -> dict[str, Any]:
    if option in RANGES:
        low, high = RANGES[option]
        return {"type": "integer", "minimum": low, "maximum": high, "nullable": None in DECLARED[option].choices}
    kind = type(getattr(UNIT, option))
    return {"type": "boolean"} if kind is bool else {"type": "string", "enum": [value.value for value in kind]}


_PRESET = {"type": "string", "enum": list(PRESETS)}
_OPTIONS = {"preset": _PRESET} | {option: _option_schema(option) for option in OPTIONS}


@extend_schema_field(
    {"oneOf": [_PRESET, {"type": "object", "properties": _OPTIONS, "additionalProperties": False}]},
    component_name="Rules",
)
class RulesField(s.JSONField):
    def to_representation(self, value: Any) -> Any:
        return rules_data(value) if isinstance(value, Rules) else value
