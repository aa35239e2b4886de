"""What the apps' serializers share. They write answers and describe bodies; the services read and check the bodies.

A serializer's class name and docstring appear in the OpenAPI document, so a released one keeps its name.
"""

from typing import Any

from rest_framework import serializers

Serializer = serializers.Serializer[Any]
OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}
