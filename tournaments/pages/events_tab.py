"""A club's Events tab."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.access import Visit, hidden_name
from clubs.pages.access import club_page
from tournaments.champions import champions_of
from tournaments.models import Entrant
from tournaments.programme import programme_of

PAST_PER_PAGE = 20


@require_safe
@club_page(read=None)
def tournaments(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Only members get a tournament's link: it registers people, names every entrant, and cannot be replaced."""
    programme = programme_of(visit.club)
    page = Paginator(programme.past, PAST_PER_PAGE).get_page(request.GET.get("page"))
    champions = champions_of([one.tournament for one in page if one.finished])

    def name_of(entrant: Entrant) -> str:
        return hidden_name(entrant.pk) if entrant.hidden and not visit.organises else entrant.name

    past = [(one, [name_of(entrant) for entrant in champions.get(one.tournament.pk, ())]) for one in page]
    return render(request, "tournaments/events/tab.html", {"programme": programme, "page": page, "past": past})
