"""The OpenAPI document, and the page that shows it."""

from typing import Any

from django.core.cache import cache
from django.utils import translation
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.request import Request

from common import limits


class _GeneratedOnce(SchemaGenerator):
    """Generating is slow, and anyone may ask."""

    def get_schema(self, request: Request | None = None, public: bool = False) -> Any:
        self.api_version = None  # or one caller's ?version= would be kept for everyone
        if (schema := cache.get("schema")) is None:
            with translation.override("en"):
                schema = super().get_schema(request, public)  # type: ignore[no-untyped-call]
            cache.set("schema", schema, timeout=None)
        return schema


class _Document(SpectacularAPIView):
    generator_class = _GeneratedOnce

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        limits.ANONYMOUS_CALLS.spend(limits.address_of(request))


document = _Document.as_view()
page = require_safe(SpectacularSwaggerSplitView.as_view(url_name="schema", template_name="site/api.html"))
