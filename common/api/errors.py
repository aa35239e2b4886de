"""Gives every refusal the same shape."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.exceptions import APIException, NotFound
from rest_framework.response import Response

from common.refusals import Refusal


class ErrorShape(serializers.Serializer[Any]):
    field = serializers.CharField(allow_null=True)
    code = serializers.CharField(help_text="Stable; the message may change and follows Accept-Language.")
    message = serializers.CharField()
    deal = serializers.IntegerField(required=False, help_text="Which of several deals, from 0.")


class RefusalShape(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        return {
            "errors": ErrorShape(many=True),  # as an attribute it would hide Serializer.errors
            "rival": serializers.DictField(
                required=False, allow_null=True, help_text="With a 409: what is in the way."
            ),
            "retry_after": serializers.IntegerField(required=False, help_text="With a 429: seconds to wait."),
        }


def refusal_data(refusal: Refusal) -> dict[str, Any]:
    errors = [
        {"field": problem.field, "code": problem.code, "message": problem.message.render(gettext)}
        | dict(problem.where or {})
        for problem in refusal.problems
    ]
    return {"errors": errors, **refusal.extra}


def answer(exception: Exception, context: object) -> Response | None:
    if isinstance(exception, Refusal):
        response = Response(refusal_data(exception), status=exception.status)
        if exception.status == 401:
            response["WWW-Authenticate"] = "Bearer"
        if "retry_after" in exception.extra:
            response["Retry-After"] = exception.extra["retry_after"]
        return response
    if isinstance(exception, Http404):
        exception = NotFound()
    if isinstance(exception, APIException):
        error = {"field": None, "code": exception.default_code, "message": str(exception.detail)}
        return Response({"errors": [error]}, status=exception.status_code)
    return None
