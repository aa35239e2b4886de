"""Seasons, closing them, and the club's own rules."""

from datetime import date
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.models import Role, Season
from clubs.pages.access import club_page
from common.forms import Day, Form, WholeNumber, posted, render_form
from scoring.engine.options import read_rules
from scoring.pages.rules_form import RulesEditForm, RulesForm
from scoring.services.club_wide import games_in
from seasons.awards import awards_of, champion_of
from seasons.checklist import checklist
from seasons.services import closing
from seasons.services import seasons as services


class SeasonForm(RulesForm):
    name = forms.CharField(label=gettext_lazy("Name"), required=False)
    starts = Day(label=gettext_lazy("First day"))
    ends = Day(label=gettext_lazy("Last day"))
    min_deals = WholeNumber(
        label=gettext_lazy("Deals needed to be ranked"),
        help_text=gettext_lazy("Players with fewer are listed below the table. 0 ranks everyone."),
        required=False,
    )

    def season_data(self) -> dict[str, Any]:
        return self.cleaned_data | {"rules": self.chosen_options(), "min_deals": self.cleaned_data["min_deals"] or 0}


class EditSeasonForm(RulesEditForm, SeasonForm):
    pass


AnySeasonForm = TypeVar("AnySeasonForm", bound=SeasonForm)


class CloseForm(Form):
    end_early = forms.TypedChoiceField(
        label=gettext_lazy("Last day"),
        coerce=lambda choice: choice == "yes",
        choices=[("yes", ""), ("no", "")],
        required=False,
        empty_value=None,
        widget=forms.RadioSelect,
    )


class ReopenForm(Form):
    reason = forms.CharField(label=gettext_lazy("Reason"), required=False)
    # A date and not a choice, so that a stale page hears which season has taken the day that it offered.
    ends = forms.DateField(label=gettext_lazy("Last day"), required=False, widget=forms.RadioSelect)

    def offer(self, season: Season, last_day: date) -> None:
        longer = gettext("Let it run until %(day)s") % {"day": date_format(last_day)}
        same = gettext("Keep %(day)s") % {"day": date_format(season.ends)}
        self.fields["ends"].widget.choices = [(str(last_day), longer), ("", same)]
        # Once that day is past, the season is reopened for a correction, which should bring no other games in.
        self.initial["ends"] = str(last_day) if last_day >= season.club.today() else ""


def _progress(season: Season, today: date) -> dict[str, int] | None:
    """Of a season that is running. Today is among the days left."""
    if season.closed or not season.starts <= today <= season.ends:
        return None
    gone, left = (today - season.starts).days, (season.ends - today).days + 1
    return {"gone": gone, "left": left, "days": gone + left}


def _page_of(visit: Visit, season_id: int) -> str:
    return reverse("season", args=[visit.slug, season_id])


@club_page(read=None)
@require_safe
def seasons(request: HttpRequest, visit: Visit) -> HttpResponse:
    listed, today = list(visit.club.seasons.all()), visit.club.today()
    awards = awards_of(visit, listed)
    running = next((one for one in listed if _progress(one, today)), None)
    others = [(one, champion_of(awards.get(one, []))) for one in listed if one != running]
    context = {"running": running, "progress": running and _progress(running, today), "others": others, "today": today}
    return render(request, "seasons/seasons.html", context)


@club_page(read=None)
@require_safe
def season(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    season = services.find_season(visit.club, id)
    context = {
        "season": season,
        "today": visit.club.today(),
        "progress": _progress(season, visit.club.today()),
        "rules": read_rules(season.options),
        "games": games_in(season).listed().filter(counts=True).count(),
        "awards": awards_of(visit, [season]).get(season),
        "reopenings": closing.reopenings(visit, season),
        "is_latest": season == visit.club.seasons.first(),
    }
    return render(request, "seasons/season.html", context)


def _season_form(kind: type[AnySeasonForm], request: HttpRequest, season: Season) -> AnySeasonForm:
    initial = {name: getattr(season, name) for name in ("name", "starts", "ends", "min_deals")}
    return kind(posted(request), rules=read_rules(season.options), club=season.club, initial=initial)


@club_page(read=Role.ORGANISER)
def new_season(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = _season_form(SeasonForm, request, services.next_season(visit.club))
    if form.is_valid():
        with form.showing_refusals():
            return redirect("season", visit.club.slug, services.create_season(by=visit, data=form.season_data()).pk)
    intro = gettext("A season holds the games that begin between its dates, including those already played.")
    context = {"title": gettext("New season"), "action": gettext("Save"), "intro": intro}
    return render_form(request, "seasons/season_form.html", form, back=reverse("seasons", args=[visit.slug]), **context)


@club_page(read=Role.ORGANISER)
def edit_season(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    season = services.find_season(visit.club, id)
    services.require_open(season)
    form = _season_form(EditSeasonForm, request, season)
    if form.is_valid():
        with form.showing_refusals():
            services.change_season(by=visit, season_id=id, data=form.changes(form.season_data()))
            return redirect("season", visit.club.slug, id)
    context = {"title": gettext("Edit the season"), "action": gettext("Save"), "back": _page_of(visit, id)}
    return render_form(request, "seasons/season_form.html", form, season=season, **context)


@club_page(read=Role.ORGANISER)
def delete_season(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    season, form = services.find_season(visit.club, id), Form(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            services.delete_season(by=visit, season_id=id)
            return redirect("seasons", visit.club.slug)
    intro = gettext("The season %(name)s will be deleted. Its games stay, and still count for all time.")
    context = {"title": gettext("Delete the season"), "intro": intro % {"name": season}, "danger": True}
    return render_form(request, "clubs/officers_form.html", form, back=_page_of(visit, id), **context)


@club_page(read=Role.ORGANISER)
def close_season(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    season = services.find_season(visit.club, id)
    if season.closed:
        return redirect("season", visit.club.slug, id)
    closing.require_closable(season)
    form = CloseForm(posted(request), initial={"end_early": "yes"})
    if form.is_valid():
        with form.showing_refusals():
            closing.close_season(by=visit, season_id=id, data=form.cleaned_data)
            return redirect("season", visit.club.slug, id)
    checks = checklist(season)
    if checks.early_end:
        early = gettext("End it early: %(day)s") % {"day": date_format(checks.early_end)}
        late = gettext("Keep it: no games through %(day)s") % {"day": date_format(season.ends)}
        form.set_choices("end_early", [("yes", early), ("no", late)])
    context = {"season": season, "checks": checks, "today": visit.club.today()}
    return render_form(request, "seasons/close_season.html", form, **context)


@club_page(read=Role.ORGANISER)
def reopen_season(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    season, form = services.find_season(visit.club, id), ReopenForm(posted(request))
    if not season.closed and not form.is_bound:
        return redirect("season", visit.club.slug, id)
    lost = closing.lost_days(season)
    if lost and lost.free_until:
        form.offer(season, lost.free_until)
    if form.is_valid():
        with form.showing_refusals():
            closing.reopen_season(by=visit, season_id=id, data=form.cleaned_data)
            return redirect("season", visit.club.slug, id)
    context = {"title": gettext("Reopen the season"), "back": _page_of(visit, id), "season": season, "lost": lost}
    return render_form(request, "seasons/reopen_season.html", form, **context)


@club_page(read=Role.ORGANISER)
def club_rules(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = RulesEditForm(posted(request), rules=read_rules(visit.club.options), club=visit.club)
    if form.is_valid():
        with form.showing_refusals():
            if form.is_changed("rules"):
                services.set_club_rules(by=visit, rules=form.chosen_options())
            messages.success(request, gettext("Saved."))
            return redirect("club-rules", visit.club.slug)
    context = {"title": gettext("The club's rules"), "action": gettext("Save")}
    running = visit.club.season_on(visit.club.today())
    return render_form(request, "seasons/club_rules.html", form, running=running, **context)
