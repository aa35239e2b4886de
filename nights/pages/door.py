"""The page behind the night's QR code, where people check themselves in with no account and see where they sit."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from clubs.access import Visit, visit_of
from clubs.authors import author_of
from clubs.models import Player
from clubs.pages.me import me_of, remember_me
from clubs.services.players import claimed_by
from clubs.short_names import Namesakes
from common.limits import Limit, address_of
from common.refusals import Missing, Refusal
from common.text import Text
from nights.feeds import DOOR
from nights.links import door_roster, find_door
from nights.models import Night
from nights.pages.access import sentences, whole
from nights.services.attendance import add_guest_by_door, arrive_by_door
from nights.whereabouts import read_whereabouts

# A whole room shares one address, and at a term's first night everyone is a newcomer.
TAPS = Limit("too_many_check_ins", 300, 600, Text("Too many check-ins from this network. Ask at the desk."))
GUESTS = Limit("too_many_guests", 120, 3600, Text("Too many new names from this network. Ask at the desk."))


def door(request: HttpRequest, key: str) -> HttpResponse:
    night, user, problems = find_door(key), author_of(request), []
    timezone.activate(night.club.time_zone)
    claimed = claimed_by(night.club, user)
    if request.method == "POST":
        TAPS.spend(sender := f"{key} {address_of(request)}")
        if "name" in request.POST:
            GUESTS.spend(sender)
        try:
            return _check_in(request, key, claimed)
        except Missing:
            raise
        except Refusal as refusal:
            problems = sentences(refusal)
    # The list is a stranger's even on a member's phone, which may be handed round.
    me = claimed or me_of(request, Visit(night.club, user, None))
    context = _where_and_who(night, me) | {"key": key, "problems": problems, "visitor": visit_of(night.club, user)}
    is_seen = context["place"] and not problems and "list" not in request.GET
    return render(request, f"nights/door{'_seat' if is_seen else ''}.html", context, status=400 if problems else 200)


@require_safe
def live(request: HttpRequest, key: str) -> HttpResponse:
    return DOOR.response(find_door(key).door_key)


def _check_in(request: HttpRequest, key: str, claimed: Player | None) -> HttpResponse:
    if "name" in request.POST:
        player = add_guest_by_door(key=key, name=request.POST["name"], user=author_of(request))
    else:
        player = arrive_by_door(key=key, player_id=whole(request.POST.get("player")), user=author_of(request))
    response = redirect("night-door", key)
    if claimed is None:
        remember_me(response, player)
    elif player != claimed:
        messages.success(request, gettext("%(name)s is checked in.") % {"name": player})
    return response


def _where_and_who(night: Night, me: Player | None) -> dict[str, Any]:
    listed, now = door_roster(night), read_whereabouts(night)
    namesakes = Namesakes(player.name for player, _ in listed)
    people = {player.pk: (player, namesakes.short_name(player), is_here) for player, is_here in listed}
    place = now.place_of(me)
    return {
        "night": night,
        "reader": me,
        "place": place,
        "news": now.news_of(me),
        "people": people.values(),
        "company": [people.get(pk) for pk in place.company] if place else [],  # None for a hidden player
    }
