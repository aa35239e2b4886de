"""Penalties, ties, and the record of what the director decided."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import Visit
from clubs.audit import sentence_of
from common.forms import posted
from tournaments.event import Event
from tournaments.models import Penalty
from tournaments.pages.directing import director_page, go_to, show, telling_refusals
from tournaments.pages.director_forms import PenaltyForm, RulingForm
from tournaments.services.change import subject_of
from tournaments.services.decisions import give_penalty, open_ties, revoke_penalty, settle_tie

ENTRIES_PER_PAGE = 50


@director_page
def penalties(request: HttpRequest, visit: Visit, event: Event) -> HttpResponse:
    form = PenaltyForm(posted(request), event)
    if form.is_valid():
        with form.showing_refusals():
            give_penalty(by=visit, tournament=event.tournament, data=form.cleaned_data)
            return go_to(event, "director-penalties")
    given = Penalty.objects.filter(entrant__tournament=event.tournament).select_related("entrant").order_by("-pk")
    return show(request, event, "penalties", form, penalties=given)


@director_page
@require_POST
def revoke(request: HttpRequest, visit: Visit, event: Event, penalty_id: int) -> HttpResponse:
    revoke_penalty(by=visit, tournament=event.tournament, penalty_id=penalty_id)
    return go_to(event, "director-penalties")


@director_page
def tie(request: HttpRequest, visit: Visit, event: Event) -> HttpResponse:
    """The address names those who are level, so that a second tap cannot settle the next tie."""
    named = set(request.GET.get("of", "").split("-"))
    level = next((group for group in open_ties(event) if {str(one.pk) for one in group} == named), None)
    if level is None:
        return go_to(event)

    def settle(**data: object) -> None:
        ruling = settle_tie(by=visit, tournament=event.tournament, data=data)
        names = " › ".join(event.name_of(event.entrants[one]) for one in ruling.order)
        messages.success(request, _("The tie is settled: %(names)s.") % {"names": names})

    if "lot" in request.POST:
        with telling_refusals(request):
            settle(entrants=[one.pk for one in level], lot=True)
        return go_to(event)
    form = RulingForm(posted(request), event, level)
    if form.is_valid():
        with form.showing_refusals():
            settle(entrants=[form.cleaned_data[name] for name in form.places], reason=form.cleaned_data["reason"])
            return go_to(event)
    intro = _("Put those who are level in order, the best first.")
    return show(request, event, "form", form, title=_("Make a ruling"), intro=intro, action=_("Record the ruling"))


@director_page
def record(request: HttpRequest, visit: Visit, event: Event) -> HttpResponse:
    entries = visit.club.audit.filter(subject=subject_of(event.tournament)).select_related("author")
    page = Paginator(entries, ENTRIES_PER_PAGE).get_page(request.GET.get("page"))
    return show(request, event, "record", page=page, rows=[(entry, sentence_of(entry)) for entry in page])
