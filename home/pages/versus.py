"""Two players head to head, and choosing the second."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.pages.access import club_page
from clubs.pages.me import me_of
from leaderboards.board import people
from leaderboards.head_to_head import games_shared, head_to_head
from leaderboards.player_stats import find_visible_player
from leaderboards.scope import read_season


@require_safe
@club_page(read=None)
def choose_other(request: HttpRequest, visit: Visit, player_id: int) -> HttpResponse:
    """The reader comes first, and then those who were met most."""
    player, me = find_visible_player(visit, player_id), me_of(request, visit)
    scope = read_season(visit.club, request.GET.dict())
    named, games = people(visit), games_shared(player, scope)
    others = [one for pk, one in named.items() if one.id == pk != player.pk and one.has_page]
    others.sort(key=lambda one: (not (me and me.pk == one.id), -games.get(one.id, 0), one.name.casefold()))
    context = {
        "shown": named[player.pk],
        "is_me": me == player,
        "scope": scope,
        "others": [(one, games.get(one.id, 0)) for one in others],
    }
    return render(request, "home/choose_versus.html", context)


@require_safe
@club_page(read=None)
def versus(request: HttpRequest, visit: Visit, player_id: int, other_id: int) -> HttpResponse:
    player, other = find_visible_player(visit, player_id), find_visible_player(visit, other_id)
    if player == other:  # as after a merge of the two
        return redirect(reverse("choose-versus", args=[visit.slug, player.pk], query=request.GET))
    scope = read_season(visit.club, request.GET.dict())
    named = people(visit)
    own, theirs = head_to_head(player, other, scope)
    context = {
        "shown": named[player.pk],
        "other": named[other.pk],
        "is_me": me_of(request, visit) == player,
        "scope": scope,
        "own": own,
        "theirs": theirs,
    }
    return render(request, "home/versus.html", context)
