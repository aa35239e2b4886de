"""A player's badges: all of them on a page, and the latest on a card."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.pages.access import club_page
from leaderboards.badges.progress import badges_of
from leaderboards.board import people
from leaderboards.player_stats import find_visible_player


@require_safe
@club_page(read=None)
def badges(request: HttpRequest, visit: Visit, player_id: int) -> HttpResponse:
    player = find_visible_player(visit, player_id)
    if player.pk != player_id:
        return redirect("badges", visit.slug, player.pk)
    context = {"player": player, "shown": people(visit)[player.pk], "badges": badges_of(player)}
    return render(request, "leaderboards/badges.html", context)


@require_safe
@club_page(read=None)
def badges_card(request: HttpRequest, visit: Visit, player_id: int) -> HttpResponse:
    """For htmx, when the player's page has come without it."""
    player = find_visible_player(visit, player_id)
    return render(request, "leaderboards/_badges_card.html", {"player": player, "badges": badges_of(player)})
