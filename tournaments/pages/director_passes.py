"""The desk hands out passes, and shows the code that checks them in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.access import Visit
from common.addresses import link_with_code, shareable_origin, shareable_url
from common.tabular.writing import FileType, download
from tournaments.crew import DESK, open_to
from tournaments.event import Event
from tournaments.models import Entrant
from tournaments.pages.directing import address_of, director_page, go_to, resting_on, show
from tournaments.services.change import find_entrant
from tournaments.services.passes import replace_door_code, replace_pass


def _links(request: HttpRequest, event: Event) -> list[tuple[Entrant, str]]:
    site = shareable_url(request, "/").removesuffix("/")
    return [(one, site + one.pass_url) for one in event.entrants.values()]


def _show(request: HttpRequest, event: Event, name: str, back: str, **context: object) -> HttpResponse:
    return show(request, event, name, None, back=back, only_this_machine=not shareable_origin(request), **context)


@director_page
@open_to(DESK)
@require_safe
def passes(request: HttpRequest, visit: Visit, event: Event) -> HttpResponse:
    return _show(request, event, "passes", address_of(event, "director-entrants"), links=_links(request, event))


@director_page
@open_to(DESK)
@require_safe
def passes_file(request: HttpRequest, visit: Visit, event: Event, file_type: FileType) -> HttpResponse:
    """For a club that sends them by mail merge."""
    rows = [(one.name, one.team, link) for one, link in _links(request, event)]
    return download([("name", "team", "url"), *rows], f"{event.tournament.name} passes", file_type)


@director_page
@open_to(DESK)
@resting_on()
def one_pass(request: HttpRequest, visit: Visit, event: Event, entrant_id: int) -> HttpResponse:
    if request.method == "POST":
        replace_pass(by=visit, tournament=event.tournament, entrant_id=entrant_id)
        messages.success(request, _("This is the new pass. The old one no longer works."))
        return go_to(event, "director-pass", entrant_id)
    entrant, back = find_entrant(event, entrant_id), address_of(event, "director-passes")
    return _show(request, event, "pass", back, entrant=entrant, link=link_with_code(request, entrant.pass_url))


@director_page
@open_to(DESK)
@resting_on()
def door(request: HttpRequest, visit: Visit, event: Event) -> HttpResponse:
    tournament = event.tournament
    if request.method == "POST":
        replace_door_code(by=visit, tournament=tournament)
        messages.success(request, _("This is the new code. The old one no longer works."))
        return go_to(event, "director-door")
    link = link_with_code(request, reverse("tournament-door", args=[tournament.key, tournament.door_code]))
    return _show(request, event, "door", address_of(event, "director-entrants"), link=link)
