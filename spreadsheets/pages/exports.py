from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.pages.access import club_page
from common.tabular.writing import FileType
from spreadsheets.export import deals_download


@require_safe
@club_page(read=None)
def deals(
    request: HttpRequest, visit: Visit, file_type: FileType, player_id: int | None = None
) -> StreamingHttpResponse:
    return deals_download(visit, request.GET.dict(), file_type, player_id)
