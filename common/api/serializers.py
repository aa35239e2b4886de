"""What the apps' serializers share. They write answers and describe bodies; the services read and check the bodies.

A serializer's class name and docstring appear in the OpenAPI document, so a released one keeps its name.

A field is read from its `source`, or else computed by the serializer's method `get_<field>(instance)`, which may raise
`SkipField` to leave the key out. Unlike a `SerializerMethodField`, it keeps its type and can be part of a body too.
"""

from functools import cache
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


class TextField(serializers.CharField):
    def to_representation(self, value: Text | str) -> str:
        """In the reader's language."""
        return value.render(gettext) if isinstance(value, Text) else value
