"""The site's front page: a new game, recent games and one's clubs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.authors import author_of
from clubs.models import Club
from scoring.pages.recent import recent_games
from scoring.pages.start import StartForm


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = author_of(request)
    clubs = user and Club.objects.filter(memberships__user=user).order_by("name")
    return render(request, "home/front.html", {"form": StartForm(), "recent": recent_games(request), "clubs": clubs})
