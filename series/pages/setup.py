"""An organiser makes a series, looks over it, changes it and deletes it."""

import re
import unicodedata
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.models import Club, Role
from clubs.pages.access import club_page
from common.editing import EditForm
from common.forms import Form, WholeNumber, posted, render_form
from series.joining import Joining
from series.models import Series
from series.results import Results, find_series
from series.services.series import change_series, create_series, delete_series
from series.suggestions import likely_people, likely_teams
from series.words import progress_words

_TICK = "tournament_"  # and its key
_NUMBER = re.compile(r"[0-9]{1,9}(\.[0-9]{1,9})?")


class SeriesForm(EditForm):
    """Each tournament is a field of its own, so that saving keeps one that someone else has added meanwhile."""

    name = forms.CharField(label=gettext_lazy("Name"))
    links = forms.CharField(
        label=gettext_lazy("Other clubs' tournaments"),
        required=False,
        widget=forms.Textarea({"rows": 2, "autocapitalize": "off", "spellcheck": "false"}),
        help_text=gettext_lazy("Paste the public link or key of each, one to a line."),
    )
    points = forms.CharField(
        label=gettext_lazy("Points by place"),
        required=False,
        widget=forms.TextInput({"placeholder": "10, 7, 5, 3, 1"}),
        help_text=gettext_lazy("Leave it empty to give the last place 1 point, and each place above it 1 more."),
    )
    best = WholeNumber(
        label=gettext_lazy("Results that count"),
        required=False,
        help_text=gettext_lazy("With 3, each player's best three count. Leave it empty to count them all."),
    )

    def __init__(self, data: Any, club: Club, series: Series | None = None) -> None:
        initial = series and {
            "name": series.name,
            "best": series.best,
            "points": ", ".join(map(str, series.points or ())),
        }
        super().__init__(data, initial=initial)
        legs = {leg.key: leg for leg in series.legs.all()} if series else {}
        offered = {key: leg.tournament or leg for key, leg in legs.items()}
        offered |= {one.key: one for one in club.tournaments.all()}
        for key, one in offered.items():
            about = date_format(timezone.localdate(one.starts_at))
            if key in legs and not legs[key].tournament:
                about += " · " + _("Deleted. Its ranks are lost for good if you untick it.")
            tick = forms.BooleanField(label=one.name, required=False, initial=key in legs, help_text=about)
            self.fields[_TICK + key] = tick

    @property
    def ticks(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(_TICK)]

    def field_for(self, problem_field: str) -> str:
        return "links" if problem_field == "tournaments" else problem_field

    def settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        ticked = [field.name.removeprefix(_TICK) for field in self.ticks if data[field.name]]
        points = [float(one) if _NUMBER.fullmatch(one) else one for one in _items(data["points"])]
        tournaments = [*ticked, *_items(data["links"])]
        return {"name": data["name"], "best": data["best"], "points": points, "tournaments": tournaments}


def _items(typed: str) -> list[str]:
    return unicodedata.normalize("NFKC", typed).replace(",", " ").split()


@club_page(read=Role.ORGANISER)
def new_series(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = SeriesForm(posted(request), visit.club)
    if form.is_valid():
        with form.showing_refusals():
            return redirect("series-overview", visit.slug, create_series(by=visit, data=form.settings()).pk)
    words = {"title": _("New series"), "action": _("Create the series")}
    return render_form(request, "series/settings.html", form, back=reverse("tournaments", args=[visit.slug]), **words)


@require_safe
@club_page(read=Role.ORGANISER)
def overview(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    joining = Joining(results := Results(find_series(visit.club.pk, id)))
    context = {
        "series": results.series,
        "legs": results.legs,
        "progress": progress_words(results),
        "likely_people": len(likely_people(joining)),
        "likely_teams": len(likely_teams(joining)),
    }
    return render(request, "series/overview.html", context)


@club_page(read=Role.ORGANISER)
def settings(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    form = SeriesForm(posted(request), visit.club, find_series(visit.club.pk, id))
    back = reverse("series-overview", args=[visit.slug, id])
    if form.is_valid():
        with form.showing_refusals():
            change_series(by=visit, series_id=id, data=form.settings())
            messages.success(request, _("Saved."))
            return redirect(back)
    return render_form(request, "series/settings.html", form, title=_("Settings"), action=_("Save"), back=back)


@club_page(read=Role.ORGANISER)
def delete(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    series, form = find_series(visit.club.pk, id), Form(posted(request))
    if form.is_valid():
        delete_series(by=visit, series_id=id)
        messages.success(request, _("The series is deleted."))
        return redirect("tournaments", visit.slug)
    intro = _("The page of %(name)s will stop working, and this cannot be undone. Its tournaments stay as they are.")
    words = {"title": _("Delete the series"), "intro": intro % {"name": series.name}}
    back = reverse("series-overview", args=[visit.slug, id])
    return render_form(request, "series/form.html", form, danger=True, back=back, **words)
