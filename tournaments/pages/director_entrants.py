"""The desk at the door: adding entrants, checking them in, and seeing them off."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from clubs.access import Visit, hidden_name
from clubs.people_lists import ListedPerson
from common.addresses import link_with_code
from common.forms import posted
from common.refusals import Problem, Refusal
from common.text import Text
from tournaments.event import Event
from tournaments.models import Entrant, Place, Round
from tournaments.moments import ABSENTEES, DRAW, ENTRANT, ROUND
from tournaments.pages.directing import address_of, director_page, go_to, resting_on, show, telling_refusals, words_of
from tournaments.pages.director_forms import EntrantForm, PasteForm
from tournaments.services.change import find_entrant
from tournaments.services.entrants import add_entrants, change_entrant, check_in, remove_entrant
from tournaments.services.tournaments import change_tournament


@dataclass(frozen=True)
class DeskRow:
    entrant: Entrant
    table: int | None  # in the round that is being played
    has_played: bool

    @property
    def public_name(self) -> str:
        return hidden_name(self.entrant.pk) if self.entrant.hidden else self.entrant.name


@director_page
@resting_on()
def entrants(request: HttpRequest, visit: Visit, event: Event) -> HttpResponse:
    form = PasteForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.showing_refusals():
            added, known = _add(visit, event, form.people(teams=True))
            counts = {"added": len(added), "known": len(known)}
            messages.success(request, _("Added: %(added)s. Already listed: %(known)s.") % counts)
            if form.cleaned_data["present"]:
                _check_in(request, visit, event, added + known)
            return go_to(event, "director-entrants")
    link = link_with_code(request, reverse("tournament-register", args=[event.tournament.key]))
    return show(request, event, "entrants", form, rows=_rows(event), link=link, desk=_desk(event))


@director_page
@resting_on(ABSENTEES)
@require_POST
def check_in_many(request: HttpRequest, visit: Visit, event: Event) -> HttpResponse:
    """One university, or with no `team` everyone."""
    team = request.POST.get("team")
    with telling_refusals(request):
        _check_in(request, visit, event, [one for one in _expected(event) if team in (None, one.team)])
    return go_to(event, "director-entrants")


@director_page
@resting_on(ROUND, only_with="undo")
@require_POST
def check_in_one(request: HttpRequest, visit: Visit, event: Event, entrant_id: int) -> HttpResponse:
    problem = ""
    try:
        check_in(by=visit, tournament=event.tournament, entrant_ids=[entrant_id], present="undo" not in request.POST)
    except Refusal as refusal:
        problem = words_of(refusal)
    event = Event(event.tournament)
    row = next(iter(_rows(event, entrant_id)), None)
    if row and "HX-Request" in request.headers:
        return show(request, event, "checked_in", row=row, problem=problem, desk=_desk(event))
    if problem:
        messages.error(request, problem)
    return HttpResponseClientRefresh() if "HX-Request" in request.headers else go_to(event, "director-entrants")


@director_page
@resting_on()  # its form compares each field by itself
def edit(request: HttpRequest, visit: Visit, event: Event, entrant_id: int) -> HttpResponse:
    entrant = find_entrant(event, entrant_id)
    form = EntrantForm(posted(request), initial={"name": entrant.name, "team": entrant.team})
    if form.is_valid():
        with form.showing_refusals():
            change_entrant(by=visit, tournament=event.tournament, entrant_id=entrant_id, data=form.changes())
            return go_to(event, "director-entrants")
    [row] = _rows(event, entrant_id)
    back = address_of(event, "director-entrants")
    return show(request, event, "entrant", form, title=entrant.name, action=_("Save"), row=row, back=back)


@director_page
@require_POST
def withdraw(request: HttpRequest, visit: Visit, event: Event, entrant_id: int) -> HttpResponse:
    """Leads on to the table that they leave, if it now needs a fifth."""
    withdrawn = "undo" not in request.POST
    entrant = change_entrant(
        by=visit, tournament=event.tournament, entrant_id=entrant_id, data={"withdrawn": withdrawn}
    )
    if not withdrawn:
        _say_where(request, event, [entrant])
        return go_to(event, "director-entrants")
    messages.success(request, _("%(name)s withdrew.") % {"name": entrant.name})
    if state := Event(event.tournament).in_play:
        for table in state.tables:
            if table.is_short and any(sitter.entrant == entrant for sitter in table.sitters):
                return go_to(event, "director-table", state.number, table.number)
    return go_to(event, "director-entrants")


@director_page
@resting_on(ENTRANT, DRAW)
@require_POST
def remove(request: HttpRequest, visit: Visit, event: Event, entrant_id: int) -> HttpResponse:
    with telling_refusals(request):
        remove_entrant(by=visit, tournament=event.tournament, entrant_id=entrant_id)
    return go_to(event, "director-entrants")


@director_page
@resting_on()
@require_POST
def registration(request: HttpRequest, visit: Visit, event: Event) -> HttpResponse:
    change_tournament(by=visit, tournament=event.tournament, data={"registration_open": "open" in request.POST})
    return go_to(event, "director-entrants")


def _add(visit: Visit, event: Event, entries: list[ListedPerson]) -> tuple[list[Entrant], list[Entrant]]:
    try:
        people = [{"name": entry.name, "team": entry.label} for entry in entries]
        return add_entrants(by=visit, tournament=event.tournament, people=people)
    except Refusal as refusal:
        problems = []
        for problem in refusal.problems:
            message = problem.message
            if found := re.match(r"entrants\.(\d+)", problem.field or ""):
                message = Text("Line %(line)s: %(problem)s", line=entries[int(found[1])].line, problem=message)
            problems.append(Problem("names", problem.code, message))
        raise Refusal(*problems) from refusal


def _check_in(request: HttpRequest, visit: Visit, event: Event, people: Collection[Entrant]) -> None:
    arriving = list(dict.fromkeys(one for one in people if not one.checked_in))
    check_in(by=visit, tournament=event.tournament, entrant_ids=[one.pk for one in arriving])
    _say_where(request, event, arriving)


def _say_where(request: HttpRequest, event: Event, people: Collection[Entrant]) -> None:
    if event.again().in_play is None:
        return
    seated = _seated(_places(event))
    for one in people:
        if one.pk in seated:
            sentence = Text("%(name)s sits at table %(table)s.", name=one.name, table=seated[one.pk])
        else:
            sentence = Text("%(name)s has no seat in this round.", name=one.name)
        messages.success(request, sentence.render(_))


def _expected(event: Event) -> list[Entrant]:
    return [one for one in event.entrants.values() if not (one.withdrawn or one.substitute)]


def _rows(event: Event, only: int | None = None) -> list[DeskRow]:
    entrants = event.entrants.values() if only is None else [one for one in event.entrants.values() if one.pk == only]
    places = _places(event) if only is None else _places(event).filter(entrant=only)
    played, seated = set(places.values_list("entrant", flat=True).distinct()), _seated(places)
    return [DeskRow(one, seated.get(one.pk), one.pk in played) for one in entrants]


def _places(event: Event) -> QuerySet[Place]:
    return Place.objects.filter(round__tournament=event.tournament).exclude(round__state=Round.State.DRAFT).order_by()


def _seated(places: QuerySet[Place]) -> dict[int, int]:
    """Each entrant's table in the round that is being played."""
    return dict(places.filter(round__state=Round.State.RELEASED, left=False).values_list("entrant", "table__number"))


def _desk(event: Event) -> dict[str, object]:
    expected, teams = _expected(event), defaultdict(list)
    for one in expected:
        teams[one.team].append(one.checked_in)
    return {
        "ready": sum(one.checked_in for one in expected),
        "listed": len(expected),
        "teams": [(team, sum(present), len(present)) for team, present in sorted(teams.items()) if team],
    }
