"""Sharing a game: its result card, its two links, and replacing one that has leaked."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs.access import visit_of
from clubs.authors import author_of
from clubs.pages.sharing import Share, share_in_club
from common.addresses import link_with_code, shareable_origin
from scoring.models import Game
from scoring.pages.access import leave_for, scorekeeper_only
from scoring.pages.new_links import next_token
from scoring.services.games import replace_token, replace_watch_key
from scoring.sheets.card import game_card
from scoring.sheets.sheet import ScoreSheet, read_sheet


def share_of(request: HttpRequest, sheet: ScoreSheet) -> Share:
    """By the link for watching. A private club's opens only for members, so its games go by their page in the club."""
    game, build = sheet.game, partial(game_card, sheet)
    if sheet.club is None or sheet.club.public:
        return Share(request, build, reverse("watch", args=[game.watch_key]))
    path = reverse("club-game", args=[sheet.club.slug, game.public_id])
    return share_in_club(request, visit_of(sheet.club, author_of(request)), build, path=path)


@scorekeeper_only
def share(request: HttpRequest, game: Game) -> HttpResponse:
    context = {
        "game": game,
        "result": share_of(request, read_sheet(game)),
        "watching": link_with_code(request, reverse("watch", args=[game.watch_key])),
        "keeping": link_with_code(request, game.get_absolute_url()),
        "only_this_machine": shareable_origin(request) is None,
    }
    return render(request, "scoring/share.html", context)


@scorekeeper_only
def new_token(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method == "POST":
        replace_token(game=game, author=author_of(request), token=next_token(request, game.token))
        return leave_for(request, game.get_absolute_url() + "#share")
    intro = _("The old link stops working at once. Other phones need the new one to go on keeping score.")
    return render(request, "scoring/form.html", {"game": game, "title": _("Replace the link"), "intro": intro})


@scorekeeper_only
def new_watch_key(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method == "POST":
        replace_watch_key(game=game, author=author_of(request))
        return redirect("share", game.token)
    intro = _("The old link stops working at once. Everyone who is watching needs the new one.")
    return render(request, "scoring/form.html", {"game": game, "title": _("Replace the link"), "intro": intro})
