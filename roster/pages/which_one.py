"""Asks readers who they are. A member's answer is a claim; anyone else's stays on their phone."""

import re

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_POST

from clubs.access import Visit
from clubs.models import Player, Role
from clubs.pages.access import club_page
from clubs.pages.me import forget_me, me_of, remember_me
from clubs.pages.signing_in import onward_path
from clubs.services.players import claimed_by, names_of
from common.forms import Form, posted, render_form
from leaderboards.player_stats import find_visible_player
from roster.pages.roster import NameForm
from roster.people import by_status, people_of
from roster.services import roster as services

_LOOSE_LETTERS = re.compile("[ㄱ-ㅣ]")  # a search by initial consonants is not a name


class PickForm(Form):
    player = forms.IntegerField(
        error_messages=dict.fromkeys(["required", "invalid"], gettext_lazy("Tap your name in the list."))
    )


@club_page(read=None, write=None)
def which_one(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = PickForm(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            return _pick(request, visit, find_visible_player(visit, form.cleaned_data["player"]))
    me, claimed = me_of(request, visit), claimed_by(visit.club, visit.user)
    listed = [] if claimed else [(one, one.player) for one in people_of(visit) if one.player]
    taken = {player.pk for _, player in listed if visit.is_member and player.user_id}
    onward = onward_path(request)
    context = {
        "claimed": claimed,
        "offered": me and services.may_claim(visit, me),
        "groups": by_status([one for one, player in listed if player.pk not in taken]),
        "taken": [one for one, player in listed if player.pk in taken],
        "next": onward,
        "way_out": _way_out(visit, me, onward),
    }
    return render_form(request, "roster/which_one.html", form, **context)


@club_page(read=Role.MEMBER, write=Role.MEMBER)
def newcomer(request: HttpRequest, visit: Visit) -> HttpResponse:
    searched = request.GET.get("name", "")
    form = NameForm(posted(request), initial={"name": "" if _LOOSE_LETTERS.search(searched) else searched})
    namesakes: list[Player] = []
    if form.is_valid():
        with form.showing_refusals():
            return _after_claiming(request, visit, services.add_own_player(by=visit, data=form.cleaned_data))
        namesakes = names_of(visit.club).could_be(request.POST.get("name", ""))
    free = [player for player in namesakes if not player.user_id]
    return render_form(request, "roster/newcomer.html", form, namesakes=free, next=onward_path(request))


@club_page(read=None, write=None)
@require_POST
def not_me(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The form names the player, so that a stale page cannot undo a later answer."""
    onward, me = onward_path(request), me_of(request, visit)
    response = redirect(reverse("which-one", args=[visit.slug], query={"next": onward} if onward else None))
    if me and request.POST.get("player") == str(me.pk):
        if visit.is_member and services.is_own(visit, me):
            services.release_player(by=visit, player_id=me.pk)
        forget_me(response, visit.club)
    return response


def _pick(request: HttpRequest, visit: Visit, player: Player) -> HttpResponse:
    if visit.is_member:
        needs_an_organiser = not player.user_id and not services.may_claim(visit, player)
        if not needs_an_organiser or claimed_by(visit.club, visit.user):
            return _after_claiming(request, visit, services.claim_player(by=visit, player_id=player.pk))
        note = gettext("This phone remembers you. Your name is hidden, so ask an organiser to tie it to your account.")
        messages.info(request, note)
    response = redirect(onward_path(request) or _page_of(visit, player))
    remember_me(response, player)
    return response


def _after_claiming(request: HttpRequest, visit: Visit, player: Player) -> HttpResponse:
    messages.success(request, gettext("%(name)s is now tied to your account.") % {"name": player})
    response = redirect(onward_path(request) or _page_of(visit, player))
    forget_me(response, visit.club)  # or an old pick would come back when the claim is released
    return response


def _way_out(visit: Visit, me: Player | None, onward: str) -> str:
    """Never by the Me tab, which may lead straight back to the question."""
    if onward and onward != reverse("me", args=[visit.slug]):
        return onward
    return _page_of(visit, me) if me else reverse("club", args=[visit.slug])


def _page_of(visit: Visit, player: Player) -> str:
    return reverse("player", args=[visit.slug, player.pk])
