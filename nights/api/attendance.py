from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from clubs.api.base import MAY_TAKE_PERSONAL_TOKEN, ClubView
from common.api.views import REFUSALS
from common.tabular.writing import EITHER_FILE, FileType
from leaderboards.scope import read_season
from nights.register import register_download


class AttendanceFile(ClubView):
    read = None

    @extend_schema(
        summary="Download who came to each night",
        description="A row a player and a column a night, with that night's total: 0 without playing, empty if absent.",
        parameters=[OpenApiParameter("season", str, description="A season's id. All time unless given.")],
        responses=EITHER_FILE | REFUSALS,
        tags=["nights"],
        auth=MAY_TAKE_PERSONAL_TOKEN,
    )
    def get(self, request: Request, slug: str, file_type: FileType) -> HttpResponse:
        return register_download(self.visit, read_season(self.visit.club, request.query_params.dict()), file_type)
