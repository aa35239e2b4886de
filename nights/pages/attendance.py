"""Who has come to a season's nights."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.pages.access import club_page
from common.tabular.writing import FileType
from leaderboards.scope import Scope, current_season, read_season
from nights.register import read_register, register_download

NIGHTS_A_PAGE = 40


@require_safe
@club_page(read=None)
def attendance(request: HttpRequest, visit: Visit) -> HttpResponse:
    season = None if "season" in request.GET else current_season(visit.club)
    scope = Scope.of(season) if season else read_season(visit.club, request.GET.dict())
    register = read_register(visit, scope)
    context = {
        "scope": scope,
        "register": register,
        "by_night": request.GET.get("by") == "night",
        "page": Paginator(register.nights, NIGHTS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "nights/attendance.html", context)


@require_safe
@club_page(read=None)
def download(request: HttpRequest, visit: Visit, file_type: FileType) -> HttpResponse:
    return register_download(visit, read_season(visit.club, request.GET.dict()), file_type)
