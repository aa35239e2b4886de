"""A club's deals as a file. Anyone may download those of a public club."""

from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from clubs.api.base import MAY_TAKE_PERSONAL_TOKEN, ClubView
from common.api.views import REFUSALS
from common.tabular.writing import EITHER_FILE, FileType
from leaderboards.api.figures import SCOPE
from spreadsheets.export import deals_download

_described = extend_schema(tags=["exports"], auth=MAY_TAKE_PERSONAL_TOKEN, parameters=SCOPE)


@_described
class ClubDeals(ClubView):
    read = None

    @extend_schema(summary="Download a club's deals", responses=EITHER_FILE | REFUSALS)
    def get(self, request: Request, slug: str, file_type: FileType) -> StreamingHttpResponse:
        return deals_download(self.visit, request.query_params.dict(), file_type)


@_described
class PlayerDeals(ClubView):
    read = None

    @extend_schema(summary="Download the deals of a player's games", responses=EITHER_FILE | REFUSALS)
    def get(self, request: Request, slug: str, player_id: int, file_type: FileType) -> StreamingHttpResponse:
        return deals_download(self.visit, request.query_params.dict(), file_type, player_id)
