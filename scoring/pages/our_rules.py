"""The page that teaches the game as one table plays it: one screen to play from, and the full text under it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from clubs.access import Visit
from clubs.models import Role
from clubs.pages.access import club_page
from common.inputs import read_date
from common.refusals import Refusal
from scoring.engine.cards import Trump
from scoring.engine.options import read_rules
from scoring.engine.presets import PRESETS
from scoring.engine.rules import Rules
from scoring.house_rules.club_rules import rules_on
from scoring.house_rules.finder import proposed_rules
from scoring.models import Game
from scoring.pages.access import kept_game, watched_game
from scoring.services.rule_sets import find_rule_set
from scoring.teaching.lesson import lesson
from scoring.teaching.primer import USUAL_TRUMP, primer


def our_rules(
    request: HttpRequest, rules: Rules, *, back: str, whose: str = "", trump: str = "", **context: object
) -> HttpResponse:
    """It starts on the trump in the address, or else on `trump`. Nobody types those, so a wrong one is passed over."""
    allowed = [one for one in Trump if rules.bids(one)]
    chosen = next(one for one in (request.GET.get("trump"), trump, USUAL_TRUMP) if one in allowed)
    context |= {"rules": rules, "primer": primer(rules), "trump": chosen, "parts": lesson(rules)}
    template = "our_rules_panel" if _is_for_the_pad(request) else "our_rules"
    page = {"layout": "site/subpage.html", "back": back, "whose": whose}
    return render(request, f"scoring/house/{template}.html", page | context)


def _is_for_the_pad(request: HttpRequest) -> bool:
    return request.headers.get("HX-Target") == "panel"


def _of_game(request: HttpRequest, game: Game, *, back: str) -> HttpResponse:
    return our_rules(request, game.rules, back=back, trump=game.contract["trump"] if game.contract else "")


def _in_the_club(request: HttpRequest, rules: Rules, *, back: str, whose: str, running: object = None) -> HttpResponse:
    return our_rules(request, rules, back=back, whose=whose, running=running, layout="clubs/base.html")


@require_safe
def of_preset(request: HttpRequest, preset: str) -> HttpResponse:
    if preset not in PRESETS:
        raise Http404
    return our_rules(request, proposed_rules(preset, request.GET), back=reverse("calculator"))


@require_safe
@vary_on_headers("HX-Target")
def of_kept_game(request: HttpRequest, token: str) -> HttpResponse:
    game = kept_game(request, token)
    if _is_for_the_pad(request) or not _may_watch(request, game):
        return _of_game(request, game, back=game.get_absolute_url())
    # A browser prints the address on the paper, and this one would let any reader change the scores.
    query = {"trump": trump} if (trump := request.GET.get("trump")) else None
    return redirect(reverse("watch-rules", args=[game.watch_key], query=query))


def _may_watch(request: HttpRequest, game: Game) -> bool:
    try:
        watched_game(request, game.watch_key)
    except Refusal:
        return False
    return True


@require_safe
def of_watched_game(request: HttpRequest, key: str) -> HttpResponse:
    return _of_game(request, watched_game(request, key), back=reverse("watch", args=[key]))


@club_page(read=None)
@require_safe
def of_club(request: HttpRequest, visit: Visit) -> HttpResponse:
    club = visit.club
    if "night" in request.GET:
        day = read_date(request.GET["night"], "night")
        back = reverse("night-day", args=[visit.slug, day])
        return _in_the_club(request, rules_on(club, day), back=back, whose=club.name)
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
