"""The days that a club has played, and one day's table and games."""

from datetime import date

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.pages.access import club_page
from clubs.pages.me import me_of
from clubs.pages.sharing import picture_of, share_in_club
from leaderboards.board import people
from nights.card import night_card
from nights.days import opened_on
from nights.playing import open_games
from nights.results import days_played, night_result, summaries
from scoring.pages.club_games import GAMES_A_PAGE
from scoring.sheets.club_queries import games_of, shown_games

NIGHTS_A_PAGE = 20
MAX_LINES = 50  # an imported sheet with no dates puts a club's whole history on one day


@require_safe
@club_page(read=None)
def nights(request: HttpRequest, visit: Visit) -> HttpResponse:
    page = Paginator(days_played(visit.club), NIGHTS_A_PAGE).get_page(request.GET.get("page"))
    listed = summaries(visit.club, list(page), people(visit), me_of(request, visit))
    return render(request, "nights/nights.html", {"page": page, "nights": listed, "today": visit.club.today()})


@require_safe
@club_page(read=None)
def night(request: HttpRequest, visit: Visit, day: date) -> HttpResponse:
    result, me = night_result(visit, day), me_of(request, visit)
    mine = next((line for line in result.lines if me and line.player.id == me.pk), None)
    page = Paginator(games_of(visit.club).filter(played_on=day), GAMES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "night": result,
        "share": share_in_club(request, visit, lambda: night_card(visit.club, result)) if result.games else None,
        "mine": mine,
        "lines": [line for index, line in enumerate(result.lines) if index < MAX_LINES or line is mine],
        "page": page,
        "games": shown_games(visit, page),
        "is_today": day == visit.club.today(),
        "under_way": open_games(visit.club).filter(played_on=day).exists(),
    }
    found = result.games or opened_on(visit.club, day)
    return render(request, "nights/night.html", context, status=200 if found else 404)


@require_safe
@club_page(read=None)
def picture(request: HttpRequest, visit: Visit, day: date) -> HttpResponse:
    if not (result := night_result(visit, day)).games:
        raise Http404
    return picture_of(request, lambda: night_card(visit.club, result))
