"""Creating a club, its settings, and its history of changes."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.access import Visit
from clubs.audit import game_of, sentence_of
from clubs.models import Role, User
from clubs.pages.access import account_page, club_page
from clubs.pages.fields import AS_TYPED
from clubs.services import clubs
from common.editing import EditForm
from common.forms import Form, posted, render_form
from common.inputs import time_zones

ENTRIES_PER_PAGE = 50


class ClubForm(Form):
    name = forms.CharField(label=gettext_lazy("Club name"))
    public = forms.ChoiceField(
        label=gettext_lazy("Who can see its tables and games"),
        choices=[("no", gettext_lazy("Members only")), ("yes", gettext_lazy("Anyone"))],
        widget=forms.RadioSelect,
        initial="no",
        required=False,
    )
    slug = forms.CharField(
        label=gettext_lazy("Address"),
        help_text=gettext_lazy("The end of the club's link, such as snu-mighty. Leave it empty to have one made."),
        widget=forms.TextInput(AS_TYPED),
        required=False,
    )

    def clean_public(self) -> bool:
        return bool(self.cleaned_data["public"] == "yes")


class NewClubForm(ClubForm):
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))

    def clean_time_zone(self) -> str:
        """The browser filled it in, so nobody could correct one that is unknown here."""
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else settings.TIME_ZONE


class SettingsForm(EditForm, ClubForm):
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        help_text=gettext_lazy("Decides the day, and so the season, of each new game."),
        choices=lambda: [(zone, zone) for zone in sorted(time_zones())],
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["slug"].help_text = _("If you change it, links to the old address stop working.")


class DeleteClubForm(Form):
    confirm = forms.CharField(widget=forms.TextInput(AS_TYPED | {"autocomplete": "off"}), required=False)


@account_page
def new_club(request: HttpRequest, user: User) -> HttpResponse:
    form = NewClubForm(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            club = clubs.create_club(owner=user, data=form.cleaned_data)
            messages.success(request, _("The club is ready. Now add its players: names are enough."))
            return redirect("players", club.slug)
    return render_form(request, "clubs/new_club.html", form, title=_("New club"), action=_("Create the club"))


@club_page(read=None)
def more(request: HttpRequest, visit: Visit) -> HttpResponse:
    return render(request, "clubs/more.html")


@club_page(read=Role.OWNER, write=Role.OWNER)
def club_settings(request: HttpRequest, visit: Visit) -> HttpResponse:
    club = visit.club
    now = {"name": club.name, "slug": club.slug, "public": "yes" if club.public else "no", "time_zone": club.time_zone}
    form = SettingsForm(posted(request), initial=now)
    if form.is_valid():
        with form.showing_refusals():
            club = clubs.change_club(by=visit, data=form.changes())
            messages.success(request, _("Saved."))
            return redirect("club-settings", club.slug)
    return render_form(request, "clubs/settings.html", form, title=_("Settings"), action=_("Save"))


@club_page(read=Role.OWNER, write=Role.OWNER)
def delete_club(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = DeleteClubForm(posted(request))
    form.fields["confirm"].label = _("Type “%(slug)s” to confirm.") % {"slug": visit.club.slug}
    if form.is_valid():
        with form.showing_refusals():
            clubs.delete_club(by=visit, confirm=form.cleaned_data["confirm"])
            messages.success(request, _("The club is deleted."))
            return redirect("account")
    intro = _("Its players, seasons and every one of its games go with it. This cannot be undone.")
    return render_form(request, "clubs/officers_form.html", form, title=_("Delete the club"), intro=intro, danger=True)


@club_page(read=Role.ORGANISER)
def audit(request: HttpRequest, visit: Visit) -> HttpResponse:
    page = Paginator(visit.club.audit.select_related("author"), ENTRIES_PER_PAGE).get_page(request.GET.get("page"))
    named = {game_of(entry) for entry in page} - {None}
    games = set(visit.club.games.filter(public_id__in=named).values_list("public_id", flat=True))  # some are deleted
    rows = [
        {"entry": entry, "sentence": sentence_of(entry).render(_), "game": game_of(entry) in games and game_of(entry)}
        for entry in page
    ]
    return render(request, "clubs/audit.html", {"page": page, "rows": rows})
