"""One table, as the director sees it: its code, its paper sheet, its empty seat, and amending its result."""

import hashlib

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import Visit
from common.addresses import link_with_code
from common.forms import posted
from tournaments.consequences import Consequences
from tournaments.crew import JUDGE, open_to
from tournaments.event import Event, TableState
from tournaments.moments import record_of
from tournaments.pages.directing import address_of, director_page, go_to, moves_in_words, show
from tournaments.pages.director_forms import AmendForm, RefillForm, TimeForm, TotalsForm
from tournaments.pages.fetching import telling_moves
from tournaments.services.amendments import AMENDED, amend_table
from tournaments.services.change import find_round, find_table, intent_of
from tournaments.services.rounds import settle_dispute, take_paper_sheet
from tournaments.services.seats import refill_table
from tournaments.words import round_title


@director_page
@open_to(JUDGE)
def table_page(request: HttpRequest, visit: Visit, event: Event, round_number: int, number: int) -> HttpResponse:
    state, table = find_round(event, round_number), find_table(event, round_number, number)
    return show(
        request,
        event,
        "table",
        TimeForm(),
        state=state,
        table=table,
        back=address_of(event, "director-round", round_number),
        title=round_title(state),
        link=link_with_code(request, table.game.get_absolute_url()),
        refill_form=RefillForm(None, event, state),
        signer=event.entrants.get(table.table.signed_by_id or 0),
        amending_step=_amending_step(event, table),
    )


def _amending_step(event: Event, table: TableState) -> int | None:
    if not table.amended:
        return None
    amendments = record_of(event.tournament).filter(action=AMENDED.code)
    return amendments.filter(details__sheet=table.table.sheets[-1].key).values_list("pk", flat=True).first()


@director_page
@open_to(JUDGE)
def paper_sheet(request: HttpRequest, visit: Visit, event: Event, round_number: int, number: int) -> HttpResponse:
    form = TotalsForm(posted(request), event, find_table(event, round_number, number))
    if form.is_valid():
        with form.showing_refusals():
            take_paper_sheet(
                by=visit, tournament=event.tournament, round_number=round_number, number=number, totals=form.totals
            )
            return go_to(event)
    title = _("Paper sheet of table %(table)s") % {"table": number}
    intro = _(
        "Type each player's total for the round, without penalties, which you give under Penalties. "
        "These totals replace what the phone saved, and finish the table."
    )
    action, back = _("Save the totals"), address_of(event, "director-table", round_number, number)
    return show(request, event, "form", form, title=title, intro=intro, action=action, totals=True, back=back)


@director_page
def refill(request: HttpRequest, visit: Visit, event: Event, round_number: int, number: int) -> HttpResponse:
    find_table(event, round_number, number)
    form = RefillForm(posted(request), event, find_round(event, round_number))
    if form.is_valid():
        with form.showing_refusals(), telling_moves(request, event):
            data = form.cleaned_data
            refill_table(by=visit, tournament=event.tournament, round_number=round_number, number=number, data=data)
            return go_to(event, "director-table", round_number, number)
    return show(request, event, "form", form, title=_("Fill the seat"))


@director_page
@open_to(JUDGE)
@require_POST
def settle(request: HttpRequest, visit: Visit, event: Event, round_number: int, number: int) -> HttpResponse:
    settle_dispute(by=visit, tournament=event.tournament, round_number=round_number, number=number)
    return go_to(event, "director-table", round_number, number)


@director_page
def amend(request: HttpRequest, visit: Visit, event: Event, round_number: int, number: int) -> HttpResponse:
    """Stores only totals whose consequences the director has just been shown."""
    form = AmendForm(posted(request), event, find_table(event, round_number, number))
    shown, seen = None, ""
    if form.is_valid():

        def amended(**choice: object) -> Consequences:
            data = {"totals": form.totals, "reason": form.cleaned_data["reason"], **choice}
            return amend_table(
                by=visit, tournament=event.tournament, round_number=round_number, number=number, data=data
            )

        with form.showing_refusals():
            shown = amended(preview=True)
            seen = hashlib.sha256(repr([form.totals, shown.digest]).encode()).hexdigest()[:16]
            if (decision := request.POST.get("decision")) and request.POST.get("seen") == seen:
                amended(redraw=intent_of(visit).redraw)
                messages.success(request, _("The result is amended."))
                return go_to(event)
            if decision:
                form.add_error(None, _("Nothing was saved, because the consequences have changed. Read them again."))
    title = _("Amend table %(table)s of round %(round)s") % {"table": number, "round": round_number}
    back = address_of(event, "director-table", round_number, number)
    return show(
        request,
        event,
        "amend",
        form,
        title=title,
        shown=shown,
        seen=seen,
        moves=moves_in_words(event, shown),
        back=back,
    )
