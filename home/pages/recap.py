"""A player's recap of a closed season."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.pages.access import club_page
from home.recaps import recap_of
from leaderboards.player_stats import find_visible_player
from seasons.services.seasons import find_season


@require_safe
@club_page(read=None)
def recap(request: HttpRequest, visit: Visit, season_id: int, player_id: int) -> HttpResponse:
    season, player = find_season(visit.club, season_id), find_visible_player(visit, player_id)
    if player.pk != player_id:
        return redirect("recap", visit.slug, season.pk, player.pk)
    context = {"season": season, "player": player, "recap": recap_of(visit, season, player)}
    return render(request, "home/recap.html", context)
