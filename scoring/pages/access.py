"""Who may open a game's pages: whoever holds the link."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect

from common import limits
from common.inputs import is_key
from scoring.models import Game
from scoring.pages.recent import remember
from scoring.services.change import no_such_game

View = Callable[..., HttpResponse]


def find_game(**link: str) -> Game:
    if not all(map(is_key, link.values())) or (game := Game.objects.filter(**link).first()) is None:
        raise no_such_game()
    timezone.activate(game.time_zone)
    return game


def scorekeeper_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, token: str, **arguments: Any) -> HttpResponse:
        game = find_game(token=token)
        if request.method == "POST":
            limits.WRITES.spend(token)
        response = view(request, game, **arguments)
        remember(request, response, game)
        return response

    return guarded


def leave_for(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect of the whole window, even from inside the panel."""
    return HttpResponseClientRedirect(url) if request.headers.get("HX-Request") else redirect(url)
