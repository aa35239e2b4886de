"""Starting a game."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from common import limits
from common.forms import Form, WholeNumber, posted, render_form
from common.inputs import time_zones
from scoring.access import ANONYMOUS_GAMES
from scoring.engine.deal import MAX_PLAYING, MAX_SEATS
from scoring.engine.presets import PRESETS, UNIT
from scoring.house_rules.finder import proposed_rules
from scoring.models import MAX_ROWS, Game
from scoring.pages.access import kept_game
from scoring.pages.rules_form import RulesForm
from scoring.services.games import start_game

USUAL_LENGTHS = ("5", "10", "20")


class LengthForm(Form):
    """What every way of starting a game asks for."""

    length = forms.ChoiceField(
        label=gettext_lazy("Deals"),
        initial="10",
        widget=forms.RadioSelect,
        choices=[
            *((length, length) for length in USUAL_LENGTHS),
            ("open", gettext_lazy("Open")),
            ("other", gettext_lazy("Other")),
        ],
    )
    other_length = WholeNumber(label=gettext_lazy("How many deals?"), required=False, min_value=1, max_value=MAX_ROWS)

    def clean(self) -> None:
        if self.cleaned_data.get("length") != "other":
            self.errors.pop("other_length", None)  # the field is out of sight, and so would its error be
        elif self.cleaned_data.get("other_length", True) is None:
            self.add_error("other_length", gettext("Fill this in."))

    def chosen_length(self) -> int | None:
        length = self.cleaned_data["length"]
        return None if length == "open" else int(self.cleaned_data["other_length"] if length == "other" else length)


class StartForm(LengthForm, RulesForm):
    first_dealer = forms.TypedChoiceField(coerce=int, initial=0, choices=[(seat, seat) for seat in range(MAX_SEATS)])
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for seat in range(MAX_SEATS):
            label = gettext("Player %(number)s") % {"number": seat + 1}
            attributes = {
                "placeholder": label,
                "autocomplete": "off",
                "autocapitalize": "words",
                "enterkeyhint": "next",
            }
            self.fields[f"name{seat}"] = forms.CharField(
                label=label, required=False, widget=forms.TextInput(attributes)
            )

    @property
    def seats(self) -> list[forms.BoundField]:
        return [self[f"name{seat}"] for seat in range(MAX_SEATS)]

    @property
    def has_more_seats(self) -> bool:
        return any(field.value() for field in self.seats[MAX_PLAYING:])

    @property
    def filled(self) -> list[int]:
        """A line left empty is skipped, wherever it is."""
        return [seat for seat, field in enumerate(self.seats) if (field.value() or "").strip()]

    def field_for(self, problem_field: str) -> str:
        if problem_field.startswith("players."):
            return f"name{self.filled[int(problem_field.removeprefix('players.'))]}"
        if problem_field == "players":
            return next(field.name for seat, field in enumerate(self.seats) if seat not in self.filled)
        return super().field_for(problem_field)

    def clean(self) -> None:
        super().clean()
        dealer = self.cleaned_data.get("first_dealer", 0)
        if dealer and dealer not in self.filled:
            self.add_error(f"name{dealer}", gettext("The first dealer needs a name."))

    def start(self) -> Game:
        chosen = self.cleaned_data
        data = {
            "players": [chosen[f"name{seat}"] for seat in self.filled],
            "rules": self.chosen_options(),
            "length": self.chosen_length(),
            "first_dealer": sum(seat < chosen["first_dealer"] for seat in self.filled),
            "time_zone": chosen["time_zone"] if chosen["time_zone"] in time_zones() else None,
        }
        return start_game(data=data)


def new_game(request: HttpRequest) -> HttpResponse:
    if "again" in request.GET:
        last = kept_game(request, request.GET["again"])
        if last.club:
            return redirect(reverse("club-new-game", args=[last.club.slug], query={"again": last.public_id}))
        form = StartForm(posted(request), rules=last.rules, initial=_like(last))
    else:
        preset = request.GET.get("preset", "")
        form = StartForm(posted(request), rules=proposed_rules(preset, request.GET) if preset in PRESETS else UNIT)
    if form.is_valid():
        with form.showing_refusals():
            ANONYMOUS_GAMES.spend(limits.address_of(request))
            return redirect(form.start())
    return render_form(request, "scoring/new.html", form)


def length_like(game: Game) -> dict[str, Any]:
    if game.length is None or str(game.length) in USUAL_LENGTHS:
        return {"length": str(game.length or "open")}
    return {"length": "other", "other_length": game.length}


def _like(game: Game) -> dict[str, Any]:
    present = game.seats.filter(away=False).order_by("position")
    return {f"name{position}": seat.name for position, seat in enumerate(present)} | length_like(game)
