"""One entrant's result and its card. It is public, so that a pass has something to share that holds no secret."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.pages.sharing import Share, picture_of
from tournaments.card import entrant_card
from tournaments.pages.public import open_tournament


@require_safe
def page(request: HttpRequest, key: str, entrant_id: int) -> HttpResponse:
    tournament = open_tournament(key)
    share = Share(request, lambda: entrant_card(tournament, entrant_id), request.path)
    context = {"tournament": tournament, "share": share, "title": share.card.star.name}
    return render(request, "tournaments/passes/result.html", context)


@require_safe
def picture(request: HttpRequest, key: str, entrant_id: int) -> HttpResponse:
    return picture_of(request, lambda: entrant_card(open_tournament(key), entrant_id))
