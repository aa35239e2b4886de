"""The tables' lasting QR codes: to print once, to show on a screen, and to replace."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access import Visit
from common.addresses import link_with_code, shareable_origin
from tournaments.crew import JUDGE, open_to
from tournaments.event import Event
from tournaments.pages.directing import address_of, director_page, go_to, resting_on, show
from tournaments.services.table_links import replace_table_link, table_link, table_links


@director_page
@open_to(JUDGE)
@require_safe
def cards(request: HttpRequest, visit: Visit, event: Event) -> HttpResponse:
    links = table_links(by=visit, tournament=event.tournament)
    coded = [(one.number, link_with_code(request, one.get_absolute_url())) for one in links]
    return show(request, event, "table_cards", cards=coded, only_this_machine=not shareable_origin(request))


@director_page
@open_to(JUDGE)
@require_safe
def card(request: HttpRequest, visit: Visit, event: Event, table: int) -> HttpResponse:
    link = table_link(by=visit, tournament=event.tournament, number=table)
    return show(
        request,
        event,
        "table_card",
        table=table,
        link=link_with_code(request, link.get_absolute_url()),
        back=address_of(event, "director-table-cards"),
        only_this_machine=not shareable_origin(request),
    )


@director_page
@resting_on()
@require_POST
def replace(request: HttpRequest, visit: Visit, event: Event, table: int) -> HttpResponse:
    replace_table_link(by=visit, tournament=event.tournament, number=table)
    messages.success(request, _("This is the new code. The old one no longer works."))
    return go_to(event, "director-table-card", table)
