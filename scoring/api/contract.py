from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from common.api.views import REFUSALS
from scoring.api.base import NEEDS_TOKEN, GameView
from scoring.services.contract import clear_contract, show_contract
from scoring.sheets.serializers import LiveContract


@extend_schema(tags=["deals"], auth=NEEDS_TOKEN)
class Contract(GameView):
    @extend_schema(
        summary="Show watchers the contract that is being played",
        description="It goes when its row is filled or the game ends. It makes no new revision.",
        request=LiveContract,
        responses={200: LiveContract, **REFUSALS},
    )
    def put(self, request: Request, id: str) -> Response:
        show_contract(game=self.game, data=self.body)
        return Response(LiveContract.write(self.game.contract))

    @extend_schema(
        summary="Stop showing the contract",
        parameters=[OpenApiParameter("number", int, required=True, description="The row that it was for.")],
        responses={204: None, **REFUSALS},
    )
    def delete(self, request: Request, id: str) -> Response:
        given = request.query_params.get("number", "")
        clear_contract(game=self.game, number=int(given[:12]) if given.isdecimal() else given)
        return Response(status=204)
