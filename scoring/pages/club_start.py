"""Starting a club's game by tapping the people who are there."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, gettext_lazy

from clubs.access import Visit
from clubs.models import Club, Role
from clubs.pages.access import club_page
from clubs.short_names import Namesakes
from common.forms import posted, render_form
from scoring.engine.deal import MAX_SEATS
from scoring.house_rules.club_rules import rules_on
from scoring.pages.club_games import DateForm
from scoring.pages.start import LengthForm, length_like
from scoring.services.club_games import start_club_game
from scoring.sheets.club_queries import find_club_game, most_recent_first
from scoring.sheets.words import rules_name

GUEST = "guest:"


class ClubStartForm(LengthForm, DateForm):
    rule_set = forms.TypedChoiceField(label=gettext_lazy("Rules"), coerce=int, required=False, empty_value=None)

    def __init__(self, *args: Any, club: Club, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sets = list(club.rule_sets.all())
        rules = rules_on(club, club.today())
        name = next((one.name for one in self.sets if one.rules == rules), rules_name(rules).render(gettext))
        usual = gettext("As usual: %(rules)s") % {"rules": name}
        self.set_choices("rule_set", [("", usual), *((one.pk, one.name) for one in self.sets)])
        self.fields["played_on"].required = False  # today, whenever the form is sent


def _tapped(request: HttpRequest) -> list[str]:
    """Player ids and guests' names. Only the script knows the order of the taps; without it, it is the list's."""
    guests = [GUEST + name for name in request.POST.get("guests", "").split(",") if name.strip()]
    return (request.POST.getlist("seat") or request.POST.getlist("player") + guests)[: 2 * MAX_SEATS]


def player_named_by(value: str) -> int | str | None:
    """What a service takes for the value of a choice: a player's id, or a guest's name."""
    if value.startswith(GUEST):
        return value.removeprefix(GUEST)
    return int(value) if value.isdecimal() and len(value) < 16 else None


@club_page(read=Role.MEMBER, write=Role.MEMBER)
def new_game(request: HttpRequest, visit: Visit) -> HttpResponse:
    club, tapped, initial = visit.club, _tapped(request), {}
    if "again" in request.GET and request.method != "POST":
        last = find_club_game(club, request.GET["again"])
        tapped = [
            str(seat.player_id) for seat in last.seats.filter(away=False).exclude(player=None).order_by("position")
        ]
        initial = length_like(last)
        if last.rules != rules_on(club, club.today()):
            initial["rule_set"] = next((one.pk for one in club.rule_sets.all() if one.rules == last.rules), None)
    form = ClubStartForm(posted(request), club=club, initial=initial)
    if form.is_valid():
        with form.showing_refusals():
            data = form.cleaned_data | {"players": list(map(player_named_by, tapped)), "length": form.chosen_length()}
            return redirect(start_club_game(by=visit, data=data))

    guests = {value: value.removeprefix(GUEST) for value in tapped if value.startswith(GUEST)}
    players = list(most_recent_first(club))
    namesakes = Namesakes(player.name for player in players)
    people = [(value, name, name) for value, name in guests.items()]
    people += [(str(player.pk), str(player), namesakes.short_name(player)) for player in players]
    seats = {value: number for number, value in enumerate(tapped, 1)}
    context = {"people": [(value, name, short, seats.get(value)) for value, name, short in people]}
    return render_form(request, "scoring/club_start.html", form, rules=rules_on(club, club.today()), **context)
