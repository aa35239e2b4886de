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
from tournaments.event import Event
from tournaments.pages.directing import address_of, director_page, go_to, moves_in_words, show, telling_refusals
from tournaments.pages.director_forms import AmendForm, RefillForm, TimeForm, TotalsForm
from tournaments.pages.fetching import telling_moves
from tournaments.services.amendments import amend_table, take_back_amendment
from tournaments.services.change import find_round, find_table
from tournaments.services.rounds import settle_dispute, take_paper_sheet
from tournaments.services.seats import refill_table
from tournaments.words import round_title

_REDRAW = {"redraw": True, "stand": False}


@director_page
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
    )


@director_page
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
            seen = _digest(form.totals, shown)
            if (decision := request.POST.get("decision")) and request.POST.get("seen") == seen:
                amended(redraw=_REDRAW.get(decision))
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


@director_page
def take_back(request: HttpRequest, visit: Visit, event: Event, round_number: int, number: int) -> HttpResponse:
    """Of an amendment. Like `amend`, it acts only on consequences that the director has just been shown."""
    table = find_table(event, round_number, number)

    def taken_back(**choice: object) -> Consequences:
        data = {"sheet": request.POST.get("sheet"), **choice}
        return take_back_amendment(
            by=visit, tournament=event.tournament, round_number=round_number, number=number, data=data
        )

    with telling_refusals(request):
        shown = taken_back(preview=True)
        seen = _digest([], shown)
        if request.POST.get("seen") != seen:
            if request.method == "POST":
                messages.error(request, _("Nothing was saved, because the consequences have changed. Read them again."))
            back = address_of(event, "director-table", round_number, number)
            return show(
                request,
                event,
                "take_back_amendment",
                table=table,
                shown=shown,
                seen=seen,
                moves=moves_in_words(event, shown),
                back=back,
            )
        taken_back(redraw=_REDRAW.get(request.POST.get("decision", "")))
        messages.success(request, _("The amendment is taken back."))
    return go_to(event, "director-table", round_number, number)


def _digest(totals: list[int | None], shown: Consequences) -> str:
    return hashlib.sha256(repr([totals, shown.digest]).encode()).hexdigest()[:16]
