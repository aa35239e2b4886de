"""An organiser joins and parts a series' people, and joins its universities."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from clubs.access import Visit
from clubs.models import Role
from clubs.pages.access import club_page
from common.forms import Form, posted, render_form
from common.refusals import Missing, Problem
from common.text import Text
from series.joining import Joining
from series.models import Decision
from series.results import Results, find_series
from series.services.decisions import decide, undo_decision
from series.suggestions import likely_people, likely_teams


class PairForm(Form):
    """The button that was tapped says it all, as in "join 12 34"."""

    pair = forms.RegexField(r"^(join|part) [0-9]{1,15} [0-9]{1,15}$", widget=forms.HiddenInput)

    def decision(self) -> dict[str, Any]:
        kind, *entries = self.cleaned_data["pair"].split()
        return {"kind": kind, "entries": list(map(int, entries))}


class TeamsForm(Form):
    gone = forms.ChoiceField(label=gettext_lazy("This spelling"))
    kept = forms.ChoiceField(label=gettext_lazy("Is the same university as"))

    def __init__(self, data: Any, teams: list[str]) -> None:
        super().__init__(data)
        for name in self.fields:
            self.set_choices(name, [("", "–"), *((team, team) for team in teams)])

    def decision(self) -> dict[str, Any]:
        return {"kind": Decision.Kind.JOIN_TEAMS, "teams": [self.cleaned_data["gone"], self.cleaned_data["kept"]]}


@club_page(read=Role.ORGANISER)
def people(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    form = PairForm(posted(request))
    if _decided(request, visit, id, form):
        return redirect("series-people", visit.slug, id)
    joining = _joining(visit, id)
    decisions = [one for one in joining.decisions if one.kind != Decision.Kind.JOIN_TEAMS]
    shown = {"people": joining.people, "likely": likely_people(joining), "decisions": decisions}
    return render_form(request, "series/people.html", form, series=joining.results.series, **shown)


@club_page(read=Role.ORGANISER)
def person(request: HttpRequest, visit: Visit, id: int, entry_id: int) -> HttpResponse:
    form = PairForm(posted(request))
    if _decided(request, visit, id, form):
        return redirect("series-people", visit.slug, id)
    joining = _joining(visit, id)
    if (found := joining.find(entry_id)) is None:
        raise Missing(Problem(None, "entry_not_found", Text("There is no such entrant.")))
    # Leaving out a masked person would tell where they played, so they are refused only when chosen.
    others = [
        one
        for one in joining.people
        if one is not found and (one.masked or found.masked or not one.person.has_met(found.person))
    ]
    results = [(one, found.results[index - 1]) for index, one in enumerate(found.results)]  # each with another
    shown = {"person": found, "results": results, "others": others}
    return render_form(request, "series/person.html", form, series=joining.results.series, **shown)


@club_page(read=Role.ORGANISER)
def universities(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    joining = _joining(visit, id)
    form = TeamsForm(posted(request), joining.teams)
    if _decided(request, visit, id, form):
        return redirect("series-universities", visit.slug, id)
    decisions = [one for one in joining.decisions if one.kind == Decision.Kind.JOIN_TEAMS]
    shown = {"teams": joining.teams, "likely": likely_teams(joining), "decisions": decisions}
    return render_form(request, "series/universities.html", form, series=joining.results.series, **shown)


@require_POST
@club_page(read=Role.ORGANISER)
def undo(request: HttpRequest, visit: Visit, id: int, decision_id: int) -> HttpResponse:
    of_teams = find_series(visit.club.pk, id).decisions.filter(pk=decision_id, kind=Decision.Kind.JOIN_TEAMS).exists()
    undo_decision(by=visit, series_id=id, decision_id=decision_id)
    messages.success(request, _("The decision is undone."))
    return redirect("series-universities" if of_teams else "series-people", visit.slug, id)


def _joining(visit: Visit, series_id: int) -> Joining:
    return Joining(Results(find_series(visit.club.pk, series_id)))


def _decided(request: HttpRequest, visit: Visit, series_id: int, form: PairForm | TeamsForm) -> bool:
    if form.is_valid():
        with form.showing_refusals():
            parted = decide(by=visit, series_id=series_id, data=form.decision()).kind == Decision.Kind.PART
            messages.success(request, _("They count separately.") if parted else _("They now count as one."))
            return True
    return False
