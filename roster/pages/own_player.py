"""Hiding one's own name after leaving a club."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from clubs.access import Visit, visit_own_player
from clubs.authors import author_of
from clubs.models import User
from clubs.pages.access import account_page
from clubs.services.players import find_player
from roster.pages import roster
from roster.services.roster import change_player


def edit_player(request: HttpRequest, slug: str, id: int) -> HttpResponseBase:
    """A player's settings have one address, for members and for whoever claimed the player and has left since."""
    visit = visit_own_player(slug, author_of(request), id)
    if visit is None or visit.is_member:
        return roster.edit_player(request, slug, id=id)
    return _after_leaving(request, visit=visit, id=id)


@account_page
def _after_leaving(request: HttpRequest, user: User, visit: Visit, id: int) -> HttpResponseBase:
    if request.method == "POST":
        change_player(by=visit, player_id=id, data={"hidden": True})
        messages.success(request, gettext("Saved."))
        return redirect(request.path)
    return render(request, "roster/own_player.html", {"player": find_player(visit.club, id)})
