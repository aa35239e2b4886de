"""The printable page that teaches the game as one table plays it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.models import Role
from clubs.pages.access import club_page
from common.refusals import Refusal
from scoring.engine.options import read_rules
from scoring.engine.presets import PRESETS
from scoring.engine.rules import Rules
from scoring.house_rules.finder import proposed_rules
from scoring.pages.access import kept_game, watched_game
from scoring.services.rule_sets import find_rule_set
from scoring.teaching.lesson import lesson


def our_rules(request: HttpRequest, rules: Rules, *, back: str, whose: str = "", **context: object) -> HttpResponse:
    context |= {"rules": rules, "parts": lesson(rules), "back": back, "whose": whose}
    return render(request, "scoring/house/our_rules.html", {"layout": "site/subpage.html"} | context)


def _in_the_club(request: HttpRequest, rules: Rules, *, back: str, whose: str, running: object = None) -> HttpResponse:
    return our_rules(request, rules, back=back, whose=whose, running=running, layout="clubs/base.html")


@require_safe
def of_preset(request: HttpRequest, preset: str) -> HttpResponse:
    if preset not in PRESETS:
        raise Http404
    return our_rules(request, proposed_rules(preset, request.GET), back=reverse("calculator"))


@require_safe
def of_kept_game(request: HttpRequest, token: str) -> HttpResponse:
    game = kept_game(request, token)
    try:
        watched_game(request, game.watch_key)
    except Refusal:
        return our_rules(request, game.rules, back=game.get_absolute_url())
    # A browser prints the address on the paper, and this one would let any reader change the scores.
    return redirect("watch-rules", game.watch_key)


@require_safe
def of_watched_game(request: HttpRequest, key: str) -> HttpResponse:
    return our_rules(request, watched_game(request, key).rules, back=reverse("watch", args=[key]))


@club_page(read=None)
@require_safe
def of_club(request: HttpRequest, visit: Visit) -> HttpResponse:
    club = visit.club
    back, running = reverse("club-more", args=[visit.slug]), club.season_on(club.today())
    differs = running and read_rules(running.options) != read_rules(club.options)
    return _in_the_club(request, read_rules(club.options), back=back, whose=club.name, running=differs and running)


@club_page(read=None)
@require_safe
def of_season(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    season = get_object_or_404(visit.club.seasons, pk=id)
    back = reverse("season", args=[visit.slug, id])
    return _in_the_club(request, read_rules(season.options), back=back, whose=f"{visit.club.name} · {season.name}")


@club_page(read=Role.MEMBER)
@require_safe
def of_set(request: HttpRequest, visit: Visit, id: int) -> HttpResponse:
    rule_set = find_rule_set(visit.club, id)
    back = reverse("rule-sets", args=[visit.club.slug])
    return _in_the_club(request, rule_set.rules, back=back, whose=f"{visit.club.name} · {rule_set.name}")
