"""The tab that leads to the reader's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.pages.access import club_page
from clubs.pages.me import me_of


@require_safe
@club_page(read=None)
def me(request: HttpRequest, visit: Visit) -> HttpResponse:
    player = me_of(request, visit)
    return redirect("player", visit.slug, player.pk) if player else redirect("players", visit.slug)
