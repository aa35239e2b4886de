"""The tab that leads to the reader's own page, or asks who they are."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.pages.access import club_page
from clubs.pages.me import me_of
from roster.services.roster import may_claim


@require_safe
@club_page(read=None)
def me(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A member who has only picked a name is first offered the claim."""
    player = me_of(request, visit)
    if player and not may_claim(visit, player):
        return redirect("player", visit.slug, player.pk)
    return redirect(reverse("which-one", args=[visit.slug], query=request.GET))
