"""A full disk or a lost database is neither the sender's fault nor a bug, so the answer says to try again."""

import errno

from django.db import InterfaceError, OperationalError
from django.http import JsonResponse

from common.api.errors import refusal_data
from common.refusals import Problem, Refusal
from common.text import Text

RETRY_SECONDS = 5
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def is_outage(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in _NO_ROOM
    return isinstance(error, OperationalError | InterfaceError)


def as_json() -> JsonResponse:
    """It does not say that nothing was stored: a connection can be lost just after the commit."""
    message = Text("The site cannot use its storage just now. Try again in a moment.")
    refusal = Refusal(Problem(None, "unavailable", message), retry_after=RETRY_SECONDS)
    return JsonResponse(refusal_data(refusal), status=503, headers={"Retry-After": str(RETRY_SECONDS)})
