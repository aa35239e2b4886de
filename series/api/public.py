"""What anyone with a series' key may read."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request

from common.api.views import REFUSALS
from common.tabular.writing import EITHER_FILE, FileType
from scoring.api.base import OpenView
from series.api.serializers import SeriesStandings
from series.export import standings_download
from series.publishing import published
from series.results import series_at

tagged = extend_schema(tags=["series"], auth=[])


@tagged
class PublicStandings(OpenView):
    @extend_schema(summary="Read a series' standings", responses={200: SeriesStandings, **REFUSALS})
    def get(self, request: Request, key: str) -> HttpResponse:
        body = published(series_at(key), "json", lambda results: JSONRenderer().render(SeriesStandings.write(results)))
        return HttpResponse(body, content_type=JSONRenderer.media_type)


@tagged
class PublicFile(OpenView):
    @extend_schema(summary="Download a series' standings", responses=EITHER_FILE | REFUSALS)
    def get(self, request: Request, key: str, file_type: FileType) -> HttpResponse:
        return standings_download(series_at(key), file_type)
