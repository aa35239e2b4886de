"""Who may open a game's pages: whoever holds the link, within what `scoring.access` allows."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect

from clubs.authors import author_of
from common import limits
from common.inputs import is_key
from common.refusals import Missing
from scoring.access import admit_link_holder, admit_watcher
from scoring.models import Game
from scoring.pages.recent import missed_replacement, remember
from scoring.services.change import no_such_game
from scoring.sheets.masks import require_unmasked

View = Callable[..., HttpResponse]

# The pages of a link that mask hidden names, or name nobody. Every other is closed wherever names are masked.
_SAFE_WHEN_MASKED = frozenset(
    {"game", "sheet", "export-csv", "export-xlsx", "game-live", "history", "confirm-sheet"}
    | {"after-round"}
    | {"menu", "share", "new-token", "new-watch-key", "end", "length", "referee", "game-rules"}
)


def _find_game(**link: str) -> Game:
    if not all(map(is_key, link.values())) or (game := Game.objects.filter(**link).first()) is None:
        raise no_such_game()
    timezone.activate(game.time_zone)
    return game


def kept_game(request: HttpRequest, token: str) -> Game:
    game = _find_game(token=token)
    admit_link_holder(game, author_of(request))
    if not (request.resolver_match and request.resolver_match.url_name in _SAFE_WHEN_MASKED):
        require_unmasked(game, author_of(request))
    return game


def watched_game(request: HttpRequest, key: str) -> Game:
    game = _find_game(watch_key=key)
    admit_watcher(game, author_of(request))
    return game


def scorekeeper_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, token: str, **arguments: Any) -> HttpResponse:
        try:
            game = kept_game(request, token)
        except Missing:
            if request.method == "GET" and (replaced := missed_replacement(request, token)):
                return leave_for(request, replaced.get_absolute_url())
            raise
        if request.method == "POST":
            limits.WRITES.spend(token)
        response = view(request, game, **arguments)
        remember(request, response, game)
        return response

    return guarded


def leave_for(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect of the whole window, even from inside the panel."""
    return HttpResponseClientRedirect(url) if request.headers.get("HX-Request") else redirect(url)
