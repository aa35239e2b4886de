"""The desk's tables and standings, and the stream that keeps all its pages current."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from clubs.access import Visit
from nights.days import games_apart
from nights.desk import read_desk
from nights.feeds import DESK
from nights.models import Night
from nights.pages.access import desk_page, render_desk
from nights.playing import MAX_TABLES
from scoring.engine.deal import MIN_PLAYING
from scoring.sheets.club_queries import ShownGame, shown_games


@require_safe
@desk_page
def tables(request: HttpRequest, visit: Visit, night: Night) -> HttpResponse:
    desk = read_desk(visit, night)
    can_seat = night.is_open and night.has_begun and len(desk.waiting) >= MIN_PLAYING
    return render_desk(request, visit, desk, "tables", apart=playing_apart(visit, night), can_seat=can_seat)


@require_safe
@desk_page
def standings(request: HttpRequest, visit: Visit, night: Night) -> HttpResponse:
    return render_desk(request, visit, read_desk(visit, night), "standings")


@require_safe
@desk_page
def live(request: HttpRequest, visit: Visit, night: Night) -> HttpResponse:
    return DESK.response(str(night.pk or 0))


def playing_apart(visit: Visit, night: Night) -> list[ShownGame]:
    games = games_apart(night).unfinished().order_by("pk").prefetch_related("seats")
    return shown_games(visit, games[:MAX_TABLES]) if night.is_open else []
