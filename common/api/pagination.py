"""Lists that the API hands out a page at a time."""

from collections.abc import Callable
from functools import cache
from typing import Any

from drf_spectacular.utils import OpenApiParameter, inline_serializer
from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

PAGE_PARAMETERS = [
    OpenApiParameter("page", int, description="From 1."),
    OpenApiParameter("page_size", int, description="100 unless given; at most 500."),
]


class _Pagination(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 500


def paginated(request: Request, items: Any, documents: Callable[[list[Any]], Any], **more: Any) -> Response:
    """`documents` gets the whole page, so that it can look things up once for all of it."""
    pagination = _Pagination()
    page: list[Any] = pagination.paginate_queryset(items, request) or []
    return Response(pagination.get_paginated_response(documents(page)).data | more)


@cache
def page_of(serializer: type[serializers.Serializer[Any]]) -> Any:
    """Describes a page of them, for the OpenAPI document."""
    fields: dict[str, Any] = {
        "count": serializers.IntegerField(),
        "next": serializers.URLField(allow_null=True),
        "previous": serializers.URLField(allow_null=True),
        "results": serializer(many=True),
    }
    return inline_serializer(f"{serializer.__name__}Page", fields)
