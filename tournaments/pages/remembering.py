"""The passes that a phone holds for one tournament: its owner's first, then any that a captain entered."""

from collections.abc import Iterable, Sequence

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from common import cookies
from common.inputs import is_key
from tournaments.models import Entrant, Tournament

COOKIE = "passes"
MAX_REMEMBERED = 100  # a cookie holds 4 KB


def remembered(request: HttpRequest, tournament: Tournament) -> list[Entrant]:
    """Without those that have been cancelled or replaced."""
    keys = _keys(request)
    return sorted(tournament.entrants.filter(pass_key__in=keys), key=lambda one: keys.index(one.pass_key))


def remember(request: HttpRequest, response: HttpResponseBase, tournament: Tournament, new: Sequence[Entrant]) -> None:
    _keep(response, tournament, [*_keys(request), *(one.pass_key for one in new)])


def forget(request: HttpRequest, response: HttpResponseBase, entrant: Entrant) -> None:
    _keep(response, entrant.tournament, (key for key in _keys(request) if key != entrant.pass_key))


def hand_over(request: HttpRequest, tournament: Tournament, entrants: Sequence[Entrant]) -> HttpResponse:
    """Only for those whom this very request has entered, or it would give away someone else's pass."""
    response = redirect(entrants[0].pass_url) if len(entrants) == 1 else redirect("passes", tournament.key)
    remember(request, response, tournament, entrants)
    return response


def _keys(request: HttpRequest) -> list[str]:
    return list(filter(is_key, request.COOKIES.get(COOKIE, "").split(".")))[-MAX_REMEMBERED:]


def _keep(response: HttpResponseBase, tournament: Tournament, keys: Iterable[str]) -> None:
    kept = list(dict.fromkeys(keys))[-MAX_REMEMBERED:]
    cookies.keep(response, COOKIE, ".".join(kept), path=tournament.get_absolute_url())
