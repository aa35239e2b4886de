"""What the apps' serializers share. They write answers and describe bodies; the services read and check the bodies.

A serializer's class name and docstring appear in the OpenAPI document, so a released one keeps its name.

A field is read from its `source`, or else computed by the serializer's method `get_<field>(instance)`, which may raise
`SkipField` to leave the key out. Unlike a `SerializerMethodField`, it keeps its type and can be part of a body too.
"""

from collections.abc import Callable
from functools import cache, cached_property
from operator import attrgetter
from typing import Any, NoReturn

from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.fields import SkipField

from common.text import Text


def _leave_out() -> NoReturn:
    raise SkipField


OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}
# The same, but where the instance has no such attribute the key is left out, instead of being null.
MAY_BE_ABSENT: dict[str, Any] = {"default": _leave_out, "allow_null": True}


class Serializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = super().get_fields()
        for name, field in fields.items():
            method = f"get_{name}"
            # DRF has methods of its own that are named so, such as `get_value`.
            if getattr(type(self), method, None) is not getattr(Serializer, method, None):
                field.get_attribute = getattr(self, method)
        return fields

    @classmethod
    def write(cls, instance: Any) -> dict[str, Any]:
        """Like `cls(instance).data`, for one that needs no context. It saves copying every field for each answer."""
        return _shared(cls).to_representation(instance)


@cache
def _shared(kind: type[Serializer]) -> Serializer:
    return kind()


# For what is written hundreds of times in one answer. Its sources are plain attributes, so it skips DRF's checks for
# keys and methods, which cost more than the writing. An optional field whose attribute is missing is left out.
class QuickSerializer(Serializer):
    @cached_property
    def _steps(self) -> list[tuple[str, Callable[[Any], Any], Callable[[Any], Any]]]:
        return [
            (name, vars(field).get("get_attribute") or attrgetter(str(field.source)), field.to_representation)
            for name, field in self.fields.items()
        ]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        data = {}
        for name, read, write in self._steps:
            try:
                value = read(instance)
            except (AttributeError, SkipField):
                if self.fields[name].required:
                    raise
            else:
                data[name] = None if value is None else write(value)
        return data


class TextField(serializers.CharField):
    def to_representation(self, value: Text | str) -> str:
        """In the reader's language."""
        return value.render(gettext) if isinstance(value, Text) else value
