"""The awards of every closed season, and the champions of the club's tournaments."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.pages.access import club_page
from seasons.awards import awards_of
from tournaments.honours import titles_of


@club_page(read=None)
@require_safe
def hall_of_fame(request: HttpRequest, visit: Visit) -> HttpResponse:
    awards = awards_of(visit, list(visit.club.seasons.filter(closed=True)))
    return render(request, "home/hall_of_fame.html", {"hall": list(awards.items()), "titles": titles_of(visit)})
