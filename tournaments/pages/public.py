"""What anyone with a tournament's link may read, and their registration. Nothing here shows a draft or a token."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from clubs.authors import author_of
from clubs.models import Player
from clubs.pages.sharing import Share, picture_of
from common import limits
from common.addresses import link_with_code, shareable_origin
from common.forms import Form, posted, render_form
from common.tabular.writing import FileType
from common.text import Text
from scoring.engine.options import read_rules
from scoring.pages.our_rules import our_rules
from tournaments import feeds
from tournaments.card import tournament_card
from tournaments.event import Event
from tournaments.export import results_download
from tournaments.models import Tournament
from tournaments.pages.public_format import render_format
from tournaments.pages.public_seats import takes_entries
from tournaments.publishing import published
from tournaments.services.change import tournament_at
from tournaments.services.entrants import register
from tournaments.services.matching import unentered_player

# Room for a whole hall on one campus address, but not for one address to fill a tournament.
REGISTRATIONS = limits.Limit(
    "too_many_registrations", 600, 3600, Text("The limit is 600 registrations an hour from one address.")
)


def open_tournament(key: str) -> Tournament:
    tournament = tournament_at(key)
    timezone.activate(tournament.club.time_zone)
    return tournament


@require_safe
def page(request: HttpRequest, key: str, part: str) -> HttpResponse:
    tournament = open_tournament(key)
    context: dict[str, object] = {
        "tournament": tournament,
        "part": part,
        "feed": reverse(f"tournament-live-{part}", args=[key]),
        "shown": feeds.render_part(part, tournament),
    }
    if part == "standings":
        _revision, context["format"] = published(tournament, "format", render_format)
    if part == "projector":
        link = link_with_code(request, tournament.get_absolute_url())
        context |= {"theme": "dark", "link": link, "only_this_machine": not shareable_origin(request)}
    else:
        context["share"] = Share(
            request, lambda: tournament_card(tournament), reverse("tournament-standings", args=[key])
        )
    return render(request, f"tournaments/public/{part}.html", context)


@require_safe
def picture(request: HttpRequest, key: str) -> HttpResponse:
    return picture_of(request, lambda: tournament_card(open_tournament(key)))


@require_safe
def rules(request: HttpRequest, key: str) -> HttpResponse:
    tournament = open_tournament(key)
    return our_rules(request, read_rules(tournament.options), back=tournament.get_absolute_url(), whose=tournament.name)


@require_safe
def live(request: HttpRequest, key: str, part: str) -> HttpResponse:
    return feeds.PARTS[part].response(tournament_at(key).key)


@require_safe
def export(request: HttpRequest, key: str, name: str, file_type: FileType) -> HttpResponse:
    return results_download(open_tournament(key), name, file_type)


class RegistrationForm(Form):
    name = forms.CharField(label=gettext_lazy("Name"), widget=forms.TextInput({"autocomplete": "name"}))
    team = forms.CharField(
        label=gettext_lazy("University"),
        required=False,
        widget=forms.TextInput({"list": "universities", "autocomplete": "off"}),
        help_text=gettext_lazy("Choose yours if it is suggested: players of one university are seated apart."),
    )
    for_someone_else = forms.BooleanField(label=gettext_lazy("I am registering someone else"), required=False)

    def __init__(self, data: Any, player: Player | None) -> None:
        """`player` is that of the member who is signed in, if they have not entered yet."""
        super().__init__(data, initial={"name": player.name} if player else {})
        if player:
            hint = _("Unless you tick this, the entry is linked to you in the club, as %(name)s.")
            self.fields["for_someone_else"].help_text = hint % {"name": player}
        else:
            del self.fields["for_someone_else"]


@require_http_methods(["GET", "HEAD", "POST"])
def registration(request: HttpRequest, key: str) -> HttpResponse:
    tournament = open_tournament(key)
    user = author_of(request)
    form = RegistrationForm(posted(request), unentered_player(tournament, user))
    if form.is_valid():
        with form.showing_refusals():
            REGISTRATIONS.spend(f"{key} {limits.address_of(request)}")
            entrant, new = register(tournament=tournament, data=form.cleaned_data, user=user)
            if new:
                message = _("%(name)s is registered. Check in with the director when you arrive.")
            else:
                message = _("%(name)s was already registered. If that is someone else, add something to your name.")
            messages.success(request, message % {"name": entrant.name})
            return redirect(tournament)
    _revision, desk = published(tournament, "registration", _desk)
    return render_form(request, "tournaments/public/register.html", form, tournament=tournament, **desk)


def _desk(event: Event) -> dict[str, Any]:
    universities = sorted({one.team for one in event.entrants.values() if one.team})
    return {"takes_entries": takes_entries(event), "universities": universities}
