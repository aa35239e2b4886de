from typing import Any, cast

from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.views import APIView

from common.api.errors import RefusalSerializer

REFUSALS: dict[Any, Any] = {"4XX": RefusalSerializer}


class _OneFormat(DefaultContentNegotiation):
    """Each route has one format, so `Accept: text/csv` is no reason to refuse."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class JsonView(APIView):
    content_negotiation_class = _OneFormat

    @property
    def body(self) -> dict[str, Any]:
        return cast(dict[str, Any], self.request.data)  # the parser lets nothing else through

    def perform_authentication(self, request: Request) -> None:
        """Each route checks its own token. DRF's default would replace the session's user with nobody."""


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None
