"""A table's link, which needs no account."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from common.refusals import Missing, Problem
from common.text import Text
from nights.links import find_table
from nights.pages.over import results_instead


@require_safe
def table_link(request: HttpRequest, key: str) -> HttpResponse:
    try:
        table = find_table(key)
    except Missing as missing:
        return results_instead(request, missing, "tables__key", key)
    if table.game is None:
        message = Text(
            "Nobody sits at table %(number)s now. Open this link again once it is seated.", number=table.number
        )
        raise Missing(Problem(None, "table_empty", message))
    response = redirect(table.game)
    # Only this link's holder may learn it, so the pad cannot ask the server. It needs it to keep it for no signal.
    response.set_cookie(
        "table_link",
        table.key,
        expires=table.night.closes_at,
        path=table.game.get_absolute_url(),
        secure=request.is_secure(),
        samesite="Lax",
    )
    return response
