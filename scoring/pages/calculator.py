"""One deal under every preset, so that a club can find the one it plays, or the house rule that it adds."""

from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from common.forms import Form, WholeNumber, render_form
from scoring.engine.cards import ALL_POINTS, SYMBOLS, Trump
from scoring.engine.deal import Solo
from scoring.engine.presets import PRESETS, UNIT
from scoring.house_rules.finder import matches, variations
from scoring.house_rules.samples import sample
from scoring.sheets.words import PRESET_NAMES, PRESET_SUMMARIES

_FIRST_SHOWN = {"bid": "15", "trump": "hearts", "side": "friend", "points": "16"}


class DealForm(Form):
    bid = forms.TypedChoiceField(
        label=gettext_lazy("Bid"),
        coerce=int,
        widget=forms.RadioSelect,
        choices=[(bid, bid) for bid in UNIT.bids(Trump.SPADES)],
    )
    trump = forms.TypedChoiceField(
        label=gettext_lazy("Trump"),
        coerce=Trump,
        widget=forms.RadioSelect,
        choices=[*SYMBOLS.items(), (Trump.NONE, gettext_lazy("No trump"))],
    )
    side = forms.ChoiceField(
        label=gettext_lazy("Friend"),
        widget=forms.RadioSelect,
        choices=[
            ("friend", gettext_lazy("With a friend")),
            (Solo.ANNOUNCED, gettext_lazy("No friend")),
            (Solo.SECRET, gettext_lazy("Secret solo")),
        ],
    )
    points = forms.TypedChoiceField(
        label=gettext_lazy("Points taken"),
        coerce=int,
        widget=forms.RadioSelect,
        choices=[(points, points) for points in range(ALL_POINTS + 1)],
    )


class ScoreForm(Form):
    """Apart from the deal's, so that a slip in it does not hide the presets."""

    score = WholeNumber(
        label=gettext_lazy("None of them? Type the declarer's score at your table"),
        required=False,
        widget=forms.TextInput(
            {
                "form": "deal",
                "inputmode": "numeric",
                "autocomplete": "off",
                "hx-get": reverse_lazy("calculator"),
                "hx-trigger": "input delay:300ms",
                "hx-include": "#deal",
                "hx-target": "#compared",
                "hx-sync": "#deal:replace",
            }
        ),
    )


@require_safe
@vary_on_headers("HX-Request")
def calculator(request: HttpRequest) -> HttpResponse:
    form = DealForm(_FIRST_SHOWN | request.GET.dict())
    written = ScoreForm(request.GET)
    compared, found = [], None
    if form.is_valid():
        deal = form.cleaned_data
        solo = None if deal["side"] == "friend" else Solo(deal["side"])
        score = partial(sample, bid=deal["bid"], trump=deal["trump"], points=deal["points"], solo=solo)
        compared = [
            {
                "preset": preset,
                "name": PRESET_NAMES[preset],
                "summary": PRESET_SUMMARIES[preset],
                "sample": score(rules),
                "variations": variations(preset, score),
            }
            for preset, rules in PRESETS.items()
        ]
        if written.is_valid() and (declarer := written.cleaned_data["score"]) is not None:
            found = [(PRESET_NAMES[one.preset], one) for one in matches(declarer, score)]
    template = "_compared" if request.headers.get("HX-Request") else "calculator"
    return render_form(request, f"scoring/house/{template}.html", form, compared=compared, written=written, found=found)
