from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

from mighty_site.repeats.keys import HEADER, MAX_LENGTH, MIN_LENGTH

_KEY = OpenApiParameter(
    HEADER,
    {"type": "string", "minLength": MIN_LENGTH, "maxLength": MAX_LENGTH},
    OpenApiParameter.HEADER,
    description="For a day, the same key with the same request gets the first answer and does nothing again.",
)


class SchemaWithKey(AutoSchema):
    """Lists the header on every write of the OpenAPI document."""

    def get_override_parameters(self) -> list[Any]:
        return [] if self.method == "GET" else [_KEY]
