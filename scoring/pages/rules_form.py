"""The part of a form that chooses rules: a preset, and any changes to it."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_safe

from common.forms import Form
from common.text import Text
from scoring.engine.options import RANGES, changed_options, read_rules, rules_data
from scoring.engine.presets import PRESETS, UNIT
from scoring.engine.rules import Rules
from scoring.option_words import CHOICES, LABELS
from scoring.words import PRESET_NAMES, PRESET_SUMMARIES

_RELOAD = {"hx-get": "/rules/options/", "hx-target": "#options", "hx-swap": "outerHTML"}


def _values(option: str) -> dict[str, object]:
    """Each value that the option can have, by the text that stands for it in a form."""
    low, high = RANGES.get(option, (0, -1))
    return {str(value): value for value in (*CHOICES.get(option, ()), *range(low, high + 1))}


class RulesForm(Form):
    preset = forms.ChoiceField(label=gettext_lazy("Rules"), widget=forms.Select(_RELOAD))
    # Without JavaScript the options stay those of the old preset, and must not pass for changes to the new one.
    options_of = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any = None, *, rules: Rules = UNIT, **kwargs: Any) -> None:
        if data is not None and data.get("preset") != rules.preset:
            rules = PRESETS.get(data.get("preset", ""), rules)
        self.rules = rules
        shown = {option: str(value) for option, value in rules_data(rules).items()} | {"options_of": rules.preset}
        if data is not None and data.get("options_of") != rules.preset:
            data = data.copy()
            data.update({name: shown[name] for name in (*LABELS, "options_of")})
        super().__init__(data, **kwargs)
        self.initial = shown | dict(self.initial)
        self.set_choices("preset", [(preset, name.render(gettext)) for preset, name in PRESET_NAMES.items()])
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
        return PRESET_SUMMARIES[self.rules.preset]

    @property
    def options(self) -> list[forms.BoundField]:
        return [self[option] for option in LABELS]

    @property
    def has_house_rules(self) -> bool:
        preset = rules_data(PRESETS[self.rules.preset])
        return bool(changed_options(self.rules)) or any(
            field.value() != str(preset[field.name]) for field in self.options
        )

    def chosen_options(self) -> dict[str, Any]:
        return rules_data(self.rules) | {option: _values(option)[self.cleaned_data[option]] for option in LABELS}

    def chosen_rules(self) -> Rules:
        return read_rules(self.chosen_options())


@require_safe
def preset_options(request: HttpRequest) -> HttpResponse:
    form = RulesForm(rules=PRESETS.get(request.GET.get("preset", ""), UNIT))
    return render(request, "scoring/_options.html", {"form": form})
