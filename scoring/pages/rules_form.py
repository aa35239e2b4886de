"""The part of a form that chooses rules: a preset or one of a club's named sets, and any changes to it."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_safe

from clubs.models import Club
from common.editing import EditForm
from common.forms import Form
from common.refusals import Refusal
from common.text import Text
from scoring.engine.options import RANGES, idle_options, read_rules, rules_data
from scoring.engine.presets import PRESETS, UNIT
from scoring.engine.rules import Rules
from scoring.house_rules.option_words import CHOICES, LABELS, SCORING_GROUPS, TABLE_GROUPS
from scoring.house_rules.samples import few_samples
from scoring.sheets.words import PRESET_NAMES, PRESET_SUMMARIES

_RELOAD = {
    "hx-get": "/rules/options/",
    "hx-target": "#options",
    "hx-swap": "outerHTML",
    # An option is sent only from an unfolded editor, which then stays unfolded.
    "hx-include": "#id_options_of, #house[open] #id_min_bid",
}

# A form that was opened under an earlier release does not send these.
_ADDED_LATER = ("failure_per_bid", "failure_below_min", "no_trump_counts_higher", "run_unit")

Group = tuple[Text, list[forms.BoundField]]


def _values(option: str) -> dict[str, object]:
    """Each value that the option can have, by the text that stands for it in a form."""
    low, high = RANGES.get(option, (0, -1))
    return {str(value): value for value in (*CHOICES.get(option, ()), *range(low, high + 1))}


class RulesForm(Form):
    preset = forms.ChoiceField(label=gettext_lazy("Rules"), widget=forms.Select(_RELOAD))
    # Without JavaScript the options stay those of the old preset, and must not pass for changes to the new one.
    options_of = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, data: Any = None, *, rules: Rules = UNIT, club: Club | None = None, start: str = "", **kwargs: Any
    ) -> None:
        """With a club, its named sets are offered too. `start` chooses a preset or a set in place of `rules`."""
        sets = {f"set:{one.pk}": one for one in club.rule_sets.all()} if club else {}
        starts = PRESETS | {key: one.rules for key, one in sets.items()}
        self.choice = next((key for key in sets if starts[key] == rules), rules.preset)
        asked = start if data is None else data.get("preset", "")
        if asked in starts and asked != self.choice:
            self.choice, rules = asked, starts[asked]
        self.rules, self.starting_rules = rules, starts[self.choice]

        shown = {option: str(value) for option, value in rules_data(rules).items()}
        shown |= {"preset": self.choice, "options_of": self.choice}
        if data is not None and data.get("options_of") != self.choice:
            data = data.copy()
            data.update({name: shown[name] for name in (*LABELS, "options_of")})
        elif data is not None and (unsent := [name for name in _ADDED_LATER if name not in data]):
            data = data.copy()
            data.update({name: shown[name] for name in unsent})
        super().__init__(data, **kwargs)
        self.initial = shown | dict(self.initial)
        presets = [(preset, name.render(gettext)) for preset, name in PRESET_NAMES.items()]
        self.set_choices("preset", [*((key, one.name) for key, one in sets.items()), *presets])
        if club and sets:
            self.fields["preset"].widget.attrs["hx-get"] = reverse("rule-set-options", args=[club.slug])
        for option, label in LABELS.items():
            named = CHOICES.get(option, {})
            choices = [
                (text, named[value].render(gettext) if value in named else text)
                for text, value in _values(option).items()
            ]
            self.fields[option] = forms.ChoiceField(label=label.render(gettext), choices=choices)

    def field_for(self, problem_field: str) -> str:
        return "preset" if problem_field == "rules" else problem_field.removeprefix("rules.")

    @property
    def summary(self) -> Text:
        if self.choice in PRESETS:
            return PRESET_SUMMARIES[self.choice]
        return Text("A copy of the club's set. Editing the set later does not change the copy.")

    @property
    def scoring_groups(self) -> list[Group]:
        return [(title, [self[option] for option in options]) for title, options in SCORING_GROUPS]

    @property
    def table_groups(self) -> list[Group]:
        return [(title, [self[option] for option in options]) for title, options in TABLE_GROUPS]

    @property
    def has_house_rules(self) -> bool:
        start = rules_data(self.starting_rules)
        return any(self[option].value() != str(start[option]) for option in LABELS)

    @property
    def trial(self) -> dict[str, Any]:
        return _trial({option: self[option].value() for option in LABELS})

    def chosen_options(self) -> dict[str, Any]:
        opened, preset = rules_data(self.rules), rules_data(PRESETS[self.rules.preset])
        chosen = opened | {option: _values(option)[self.cleaned_data[option]] for option in LABELS}
        if chosen == opened:
            return chosen
        # An idle option is out of sight, and would set these rules apart from others that score the same.
        return chosen | {option: preset[option] for option in idle_options(chosen)}

    def chosen_rules(self) -> Rules:
        return read_rules(self.chosen_options())


class RulesEditForm(EditForm, RulesForm):
    """The rules are one part, since one person's preset with another's options would be nobody's rules."""

    def __init__(self, data: Any, *, rules: Rules, **kwargs: Any) -> None:
        super().__init__(data, rules=rules, **kwargs)
        self.stored_rules = rules

    def part_of(self, field: str) -> str:
        return "rules" if field in LABELS or field in RulesForm.base_fields else field

    def stored_parts(self) -> dict[str, Any]:
        return super().stored_parts() | {"rules": rules_data(self.stored_rules)}

    def sent_parts(self) -> dict[str, Any]:
        return super().sent_parts() | {"rules": self.chosen_options()}


def _trial(typed: dict[str, Any]) -> dict[str, Any]:
    """Sample deals under the options as they stand, or why those cannot be played."""
    try:
        rules = read_rules({option: _values(option).get(text, text) for option, text in typed.items()})
    except Refusal as refusal:
        return {"problems": [problem.message for problem in refusal.problems]}
    return {"samples": few_samples(rules)}


@require_safe
def preset_options(request: HttpRequest, club: Club | None = None) -> HttpResponse:
    form = RulesForm(club=club, start=request.GET.get("preset", ""))
    return render(request, "scoring/_options.html", {"form": form, "unfolded": "min_bid" in request.GET})


@require_safe
def samples(request: HttpRequest) -> HttpResponse:
    typed = {option: request.GET[option] for option in LABELS if option in request.GET}
    return render(request, "scoring/house/_samples.html", {"trial": _trial(typed)})
