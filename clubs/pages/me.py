"""Which of a club's players is reading."""

from django.http import HttpRequest, HttpResponseBase

from clubs.access import Visit
from clubs.models import Club, Player
from clubs.services.players import claimed_by, survivor
from common.cookies import keep


def me_of(request: HttpRequest, visit: Visit) -> Player | None:
    """The player whom the account has claimed, or else the one picked on this phone.

    Anyone can pick any name, so this decides what a page shows first and never what it allows.
    """
    if not hasattr(request, "me"):
        found = claimed_by(visit.club, visit.user) or _picked(request, visit)
        request.me = found if found and visit.may_name(found) else None  # type: ignore[attr-defined]
    return request.me  # type: ignore[attr-defined, no-any-return]


def remember_me(response: HttpResponseBase, player: Player) -> None:
    keep(response, _cookie(player.club), str(player.pk))


def forget_me(response: HttpResponseBase, club: Club) -> None:
    response.delete_cookie(_cookie(club), samesite="Lax")


def _picked(request: HttpRequest, visit: Visit) -> Player | None:
    picked = request.COOKIES.get(_cookie(visit.club), "")
    if not (picked.isascii() and picked.isdigit() and len(picked) < 18):
        return None
    player = visit.club.players.filter(pk=picked).first()
    return survivor(player) if player and visit.may_name(player) else None


def _cookie(club: Club) -> str:
    return f"me-{club.pk}"
