from types import SimpleNamespace
from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import MAY_TAKE_PERSONAL_TOKEN, NEEDS_PERSONAL_TOKEN, ClubView
from clubs.models import Role
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.serializers import OPTIONAL, Serializer
from common.api.views import REFUSALS
from common.inputs import read_key
from scoring.access import require_scorekeeper
from scoring.api import serializers
from scoring.api.base import secret_links
from scoring.models import MAX_ROWS, Game
from scoring.services.change import no_such_game
from scoring.services.club_games import adopt_game, describe_game, start_club_game
from scoring.sheets.club_queries import find_club_game, games_of, seats_for, sheet_for
from scoring.sheets.fields import RulesField
from scoring.sheets.serializers import Totals


@extend_schema_field({"oneOf": [{"type": "integer"}, {"type": "string"}]})
class PlayerField(s.JSONField):
    """A player's id, or a name."""


class GameDate(Serializer):
    played_on = s.DateField(source="game.played_on", required=False)
    counts = s.BooleanField(source="game.counts", required=False)


class NewClubGame(GameDate):
    players = s.ListField(child=PlayerField(), help_text="Ids, or names, of which new ones become guests.")
    length = s.IntegerField(min_value=1, max_value=MAX_ROWS, **OPTIONAL)
    first_dealer = s.IntegerField(required=False)
    rules = RulesField(required=False, help_text="The season's or the club's, unless given.")
    rule_set = s.IntegerField(required=False, help_text="The id of one of the club's sets, in place of `rules`.")


class Adoption(Serializer):
    token = s.CharField(help_text="The game's own.")
    players = s.ListField(child=PlayerField(), help_text="For each seat an id, or a name.")


class ListedGame(Totals, GameDate):
    id = s.CharField(source="game.public_id")
    player_ids = s.ListField(child=s.IntegerField(), help_text="By seat, with 0 for a tournament's visitor.")

    def get_player_ids(self, table: SimpleNamespace) -> list[int]:
        return [seat.player_id or 0 for seat in table.seats]


class _Route(ClubView):
    read = None
    write = Role.MEMBER

    def whole(self, game: Game) -> Response:
        answer = serializers.Game(sheet_for(self.visit, game), context={"request": self.request}).data
        if game.managed and not self.visit.is_member:  # its own links would name the visitors
            page = self.request.build_absolute_uri(reverse("club-game", args=[self.visit.slug, game.public_id]))
            answer |= {"watch_url": page, "live_url": ""}
        return Response(answer)


reading = {"tags": ["club games"], "auth": MAY_TAKE_PERSONAL_TOKEN}
writing = {"tags": ["club games"], "auth": NEEDS_PERSONAL_TOKEN}
THE_GAME = {200: serializers.Game, **REFUSALS}


class ClubGames(_Route):
    @extend_schema(
        summary="List a club's games, newest first",
        operation_id="clubs_games_list",
        parameters=PAGE_PARAMETERS,
        responses={200: page_of(ListedGame), **REFUSALS},
        **reading,
    )
    def get(self, request: Request, slug: str) -> Response:
        def listed(games: list[Game]) -> list[dict[str, Any]]:
            return [ListedGame.write(SimpleNamespace(game=game, seats=seats_for(self.visit, game))) for game in games]

        return paginated(request, games_of(self.visit.club), listed)

    @extend_schema(
        summary="Start a club's game",
        request=NewClubGame,
        responses={201: serializers.SecretLinks, **REFUSALS},
        **writing,
    )
    def post(self, request: Request, slug: str) -> Response:
        return Response(secret_links(request, start_club_game(by=self.visit, data=self.body)), status=201)


class OneClubGame(_Route):
    @extend_schema(summary="Read a club game's sheet", responses=THE_GAME, **reading)
    def get(self, request: Request, slug: str, id: str) -> Response:
        return self.whole(find_club_game(self.visit.club, id))

    @extend_schema(summary="Back-date a game, or set it aside", request=GameDate, responses=THE_GAME, **writing)
    def patch(self, request: Request, slug: str, id: str) -> Response:
        game = find_club_game(self.visit.club, id)
        require_scorekeeper(game, self.user)
        describe_game(by=self.visit, game=game, data=self.body)
        return self.whole(game)


class Adoptions(_Route):
    @extend_schema(summary="Bring a game into the club", request=Adoption, responses=THE_GAME, **writing)
    def post(self, request: Request, slug: str) -> Response:
        if (game := Game.objects.filter(token=read_key(self.body.get("token"), "token")).first()) is None:
            raise no_such_game()
        adopt_game(by=self.visit, game=game, data=self.body)
        return self.whole(game)
