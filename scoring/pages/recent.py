"""This browser's recent games. With no account to hang them on, their tokens are kept in a cookie."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse

from clubs.authors import author_of
from common.cookies import keep
from common.inputs import is_key
from common.refusals import Refusal
from scoring.access import admit_link_holder
from scoring.models import Game
from scoring.pages.new_links import next_token
from scoring.sheets.masks import link_shows_everything
from scoring.sheets.sheet import public_name

COOKIE = "games"
MAX_RECENT = 20


def recent_games(request: HttpRequest) -> list[Game]:
    tokens = _tokens(request)
    replacements = filter(None, (next_token(request, token) for token in tokens))
    games = Game.objects.filter(token__in=[*tokens, *replacements]).prefetch_related("seats")
    admitted = []
    for game in games.select_related("club").order_by("-changed_at"):
        with suppress(Refusal):
            admit_link_holder(game, author_of(request))
            if not link_shows_everything(game, author_of(request)):
                for seat in game.seats.all():  # the prefetched ones, which the page will list
                    seat.name = public_name(seat)
            admitted.append(game)
    return admitted


def missed_replacement(request: HttpRequest, token: str) -> Game | None:
    """The game whose link this browser replaced, if the reply with the new one never arrived."""
    new = next_token(request, token) if is_key(token) else None
    return Game.objects.filter(token=new).first() if new and new not in _tokens(request) else None


def remember(request: HttpRequest, response: HttpResponse, game: Game) -> None:
    if (tokens := _tokens(request))[:1] != [game.token]:
        keep(response, COOKIE, ".".join(list(dict.fromkeys([game.token, *tokens]))[:MAX_RECENT]))


def _tokens(request: HttpRequest) -> list[str]:
    return [token for token in request.COOKIES.get(COOKIE, "").split(".")[:MAX_RECENT] if is_key(token)]
