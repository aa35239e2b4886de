import secrets
from typing import Any

from django.urls import reverse
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.authors import author_of
from clubs.models import User
from common import limits
from common.api.views import Route, bearer_token
from common.inputs import is_key
from common.refusals import Forbidden, Problem, Refusal, Unidentified
from common.text import Text
from scoring.documents import Document, game_document
from scoring.models import Game
from scoring.services.change import no_such_game
from scoring.sheet import read_sheet

NEEDS_TOKEN: Any = [{"token": []}]


class OpenRoute(Route):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        limits.ANONYMOUS_CALLS.spend(limits.address_of(request))


class GameRoute(Route):
    """Lets in only the holder of the game's token."""

    game: Game
    author: User | None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        try:
            self.game = _authorised_game(kwargs["id"], bearer_token(request))
        except Refusal:
            limits.ANONYMOUS_CALLS.spend(limits.address_of(request))
            raise
        if request.method not in SAFE_METHODS:
            limits.WRITES.spend(self.game.token)
            # The token is the authority. A session only says whom to credit, so it may expire at no cost.
            self.author = author_of(request._request)

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        if hasattr(self, "game") and response.status_code < 400:
            response.headers.setdefault("Game-Revision", str(self.game.revision))
        return super().finalize_response(request, response, *args, **kwargs)

    def whole_game(self) -> Response:
        sheet = read_sheet(self.game)
        return Response(game_document(sheet) | links(self.request, sheet.game))


def links(request: Request, game: Game) -> Document:
    return {
        "watch_url": request.build_absolute_uri(reverse("watch", args=[game.watch_key])),
        "live_url": request.build_absolute_uri(reverse("live", args=[game.watch_key])),
    }


def secret_links(request: Request, game: Game) -> Document:
    url = request.build_absolute_uri(game.get_absolute_url())
    return {"id": game.public_id, "token": game.token, "url": url, **links(request, game)}


def _authorised_game(public_id: str, token: str | None) -> Game:
    if token is None:
        raise Unidentified(Problem(None, "token_missing", Text("Send the game's token: Authorization: Bearer TOKEN.")))
    if not is_key(public_id) or (game := Game.objects.filter(public_id=public_id).first()) is None:
        raise no_such_game()
    if not is_key(token) or not secrets.compare_digest(token, game.token):
        message = Text("This link no longer keeps score for this game. Open the new link on this phone.")
        raise Forbidden(Problem(None, "wrong_token", message))
    return game
