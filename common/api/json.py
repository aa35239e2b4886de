import json
from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from rest_framework.parsers import BaseParser

from common.refusals import Problem, Refusal, TooLarge
from common.text import Text


def body_too_large() -> TooLarge:
    return TooLarge(Problem(None, "body_too_large", Text("A request's body is at most 1 MB.")))


class Parser(BaseParser):
    """Every body is one JSON object, so no view needs to check that."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        body = stream.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise body_too_large()
        try:
            data = json.loads(body)
        except (ValueError, RecursionError) as error:
            message = Text("The body is not JSON: %(reason)s", reason=str(error)[:100])
            raise Refusal(Problem(None, "bad_json", message)) from error
        if not isinstance(data, dict):
            raise Refusal(Problem(None, "not_an_object", Text("The body must be a JSON object.")))
        return data
