"""A player's recap of a closed season."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.pages.access import club_page
from clubs.pages.sharing import picture_of, share_in_club
from home.cards import recap_card
from home.recaps import recap_of
from leaderboards.player_stats import find_visible_player
from seasons.services.seasons import find_season


@require_safe
@club_page(read=None)
def recap(request: HttpRequest, visit: Visit, season_id: int, player_id: int) -> HttpResponse:
    season, player = find_season(visit.club, season_id), find_visible_player(visit, player_id)
    if player.pk != player_id:
        return redirect("recap", visit.slug, season.pk, player.pk)
    found = recap_of(visit, season, player)
    share = found and share_in_club(request, visit, partial(recap_card, player, found), for_outsiders=not player.hidden)
    return render(request, "home/recap.html", {"season": season, "player": player, "recap": found, "share": share})


@require_safe
@club_page(read=None)
def picture(request: HttpRequest, visit: Visit, season_id: int, player_id: int) -> HttpResponse:
    season, player = find_season(visit.club, season_id), find_visible_player(visit, player_id)
    if (found := recap_of(visit, season, player)) is None:
        raise Http404
    return picture_of(request, partial(recap_card, player, found))
