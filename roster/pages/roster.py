"""The club's people, one player's settings, and merging."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from clubs.access import Visit
from clubs.models import Player, Role
from clubs.pages.access import club_page
from clubs.pages.me import me_of
from clubs.pages.people_form import PeopleForm
from clubs.services.members import members_of
from clubs.services.players import claimed_by, find_player, roster
from common.editing import EditForm
from common.forms import Form, posted, render_form
from roster.people import by_status, people_of
from roster.services import merges
from roster.services import roster as services

NAMES_IN_A_MESSAGE = 12


class PasteForm(PeopleForm):
    names = forms.CharField(
        label=gettext_lazy("Names"),
        help_text=gettext_lazy("One to a line, or with commas. Tell namesakes apart with a label: Mina (21)."),
        required=False,
        strip=False,  # a problem is reported by its line
        widget=forms.Textarea({"rows": 4, "autocapitalize": "words", "spellcheck": "false"}),
    )


class HidingForm(EditForm):
    hidden = forms.BooleanField(
        label=gettext_lazy("Hide this name"),
        help_text=gettext_lazy("Only the club's members see it. The scores still count."),
        required=False,
    )


class NameForm(Form):
    name = forms.CharField(label=gettext_lazy("Name"), required=False)
    label = forms.CharField(
        label=gettext_lazy("Label"),
        help_text=gettext_lazy("Tells namesakes apart, such as the entry year."),
        required=False,
    )


class PlayerForm(HidingForm, NameForm):
    status = forms.ChoiceField(label=gettext_lazy("Status"), choices=Player.Status, widget=forms.RadioSelect)
    field_order = ["name", "label", "status", "hidden"]


class ClaimForm(Form):
    member = forms.IntegerField(required=False)


class MergeForm(Form):
    into = forms.TypedChoiceField(label=gettext_lazy("The player to keep"), coerce=int)


@club_page(read=None)
def players(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Everyone in one list. While the roster is empty it holds the form that adds players."""
    if request.method == "POST":
        return _add_players(request, visit)
    people, me = people_of(visit), me_of(request, visit)
    context = {
        "groups": by_status(people),
        "has_players": any(one.player for one in people),
        "awaits_first_game": visit.organises and not visit.club.games.exists(),
        "offered": me and services.may_claim(visit, me),
        "merges": merges.merges_of(visit) if visit.organises else (),
    }
    return render_form(request, "roster/people.html", PasteForm(), **context)


def _add_players(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = PasteForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.showing_refusals():
            _report(request, services.add_players(by=visit, data={"names": form.people()}))
            return redirect("players", visit.club.slug)
    return render_form(request, "roster/add_players.html", form)


add_players = club_page(read=Role.ORGANISER)(_add_players)


def _report(request: HttpRequest, result: services.Additions) -> None:
    if count := len(result.added):
        messages.success(request, ngettext("Added %(n)s player.", "Added %(n)s players.", count) % {"n": count})
    if result.known:
        names = ", ".join(map(str, result.known[:NAMES_IN_A_MESSAGE])) + "…" * (len(result.known) > NAMES_IN_A_MESSAGE)
        note = gettext("Not added twice: %(names)s. For a different person with the same name, add a label.")
        messages.info(request, note % {"names": names})


@club_page(read=Role.MEMBER, write=Role.MEMBER)
def edit_player(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    player = find_player(visit.club, id)
    own = services.is_own(visit, player)
    if request.method == "POST" and not own:
        visit.require(Role.ORGANISER)
    initial = {"name": player.name, "label": player.label, "status": player.status, "hidden": player.hidden}
    form = (PlayerForm if visit.organises else HidingForm)(posted(request), initial=initial)
    if form.is_valid():
        with form.showing_refusals():
            services.change_player(by=visit, player_id=id, data=form.changes())
            messages.success(request, gettext("Saved."))
            return redirect("players", visit.club.slug)
    members = members_of(visit.club)
    context = {
        "player": player,
        "member": player.user and members.filter(user=player.user).first(),
        "own": own,
        "offered": services.may_claim(visit, player) and not claimed_by(visit.club, visit.user),
        "claimants": members.exclude(user__players__club=visit.club) if visit.organises else (),
        "has_games": player.seats.exists(),
    }
    return render_form(request, "roster/edit_player.html", form, **context)


@club_page(read=Role.MEMBER, write=Role.MEMBER)
@require_POST
def claim(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    form = ClaimForm(request.POST)
    member = form.cleaned_data["member"] if form.is_valid() else request.POST["member"]  # which is then refused
    services.claim_player(by=visit, player_id=id, member=member)
    return redirect("edit-player", visit.club.slug, id)


@club_page(read=Role.MEMBER, write=Role.MEMBER)
@require_POST
def release(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    """The form names the account that it showed, so that a stale page cannot release a later claim."""
    with visit.changing(Role.MEMBER) as club:
        holder = str(find_player(club, id).user_id)
        if request.POST.get("account", holder) == holder:
            services.release_player(by=visit, player_id=id)
        else:
            messages.error(request, gettext("Nothing was changed, because the claim had changed already."))
    return redirect("edit-player", visit.club.slug, id)


@club_page(read=Role.ORGANISER)
def delete_player(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    player, form = find_player(visit.club, id), Form(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            services.delete_player(by=visit, player_id=id)
            return redirect("players", visit.club.slug)
    intro = gettext("%(name)s will be taken off the roster.") % {"name": player}
    if player.hidden:
        intro += " " + gettext("If the name is typed or imported again, it will no longer be hidden.")
    context = {"title": gettext("Delete this player"), "back": reverse("edit-player", args=[visit.slug, id])}
    return render_form(request, "clubs/form.html", form, intro=intro, danger=True, **context)


@club_page(read=Role.ORGANISER)
def merge(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    """A GET with `into` previews; a POST acts."""
    player, preview = find_player(visit.club, id), None
    form = MergeForm(request.POST if request.method == "POST" else request.GET if "into" in request.GET else None)
    form.set_choices("into", [("", "—"), *((other.pk, str(other)) for other in roster(visit.club).exclude(pk=id))])
    if form.is_valid():
        with form.showing_refusals():
            if request.method == "POST":
                merges.merge_players(by=visit, player_id=id, into=form.cleaned_data["into"])
                messages.success(request, gettext("Merged. You can undo it at the foot of the roster."))
                return redirect("players", visit.club.slug)
            preview = merges.preview_merge(by=visit, player_id=id, into=form.cleaned_data["into"])
    return render_form(request, "roster/merge.html", form, player=player, preview=preview)


@club_page(read=Role.ORGANISER)
def undo_merge(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    made = merges.find_merge(visit, id)
    form = NameForm(posted(request), initial={"name": made.gone.name, "label": made.gone.label})
    if form.is_valid():
        with form.showing_refusals():
            merges.undo_merge(by=visit, gone_id=id, data=form.cleaned_data)
            messages.success(request, gettext("The merge is undone."))
            return redirect("players", visit.club.slug)
    intro = gettext("%(gone)s gets back the games from before the merge. Later games stay where they are.")
    context = {"title": gettext("Undo the merge"), "intro": intro % {"gone": made.gone}}
    return render_form(request, "clubs/form.html", form, back=reverse("players", args=[visit.slug]), **context)
