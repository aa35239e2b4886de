"""A club's named sets of rules."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.models import Role
from clubs.pages.access import club_page
from common.forms import Form, posted, render_form
from scoring.engine.options import read_rules
from scoring.pages.rules_form import RulesEditForm, RulesForm, preset_options
from scoring.services import rule_sets as services


class RuleSetForm(RulesForm):
    name = forms.CharField(label=gettext_lazy("Name"), required=False)

    def chosen(self) -> dict[str, object]:
        return {"name": self.cleaned_data["name"], "rules": self.chosen_options()}


class EditRuleSetForm(RulesEditForm, RuleSetForm):
    pass


@club_page(read=Role.MEMBER)
@require_safe
def rule_sets(request: HttpRequest, visit: Visit) -> HttpResponse:
    return render(request, "scoring/house/sets.html", {"sets": visit.club.rule_sets.all()})


@club_page(read=Role.MEMBER)
def options(request: HttpRequest, visit: Visit) -> HttpResponse:
    return preset_options(request, visit.club)


@club_page(read=Role.ORGANISER)
def new(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = RuleSetForm(posted(request), rules=read_rules(visit.club.options))
    if form.is_valid():
        with form.showing_refusals():
            services.create_rule_set(by=visit, data=form.chosen())
            messages.success(request, gettext("Saved."))
            return redirect("rule-sets", visit.club.slug)
    title = gettext("New set of rules")
    return render_form(request, "scoring/house/set.html", form, title=title, action=gettext("Save"))


@club_page(read=Role.ORGANISER)
def edit(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    rule_set = services.find_rule_set(visit.club, id)
    form = EditRuleSetForm(posted(request), rules=rule_set.rules, initial={"name": rule_set.name})
    if form.is_valid():
        with form.showing_refusals():
            services.edit_rule_set(by=visit, set_id=id, data=form.changes(form.chosen()))
            messages.success(request, gettext("Saved."))
            return redirect("rule-sets", visit.club.slug)
    context = {"title": gettext("Edit the set of rules"), "action": gettext("Save"), "rule_set": rule_set}
    return render_form(request, "scoring/house/set.html", form, **context)


@club_page(read=Role.ORGANISER)
def delete(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    rule_set = services.find_rule_set(visit.club, id)
    if request.method == "POST":
        services.delete_rule_set(by=visit, set_id=id)
        return redirect("rule-sets", visit.club.slug)
    intro = gettext(
        "“%(name)s” can no longer be chosen. Games, seasons and tournaments that chose it keep their rules."
    )
    context = {"title": gettext("Delete the set of rules"), "intro": intro % {"name": rule_set.name}, "danger": True}
    return render_form(request, "clubs/officers_form.html", Form(), **context)
