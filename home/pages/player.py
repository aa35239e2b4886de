"""A player's page."""

import json
from itertools import accumulate

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.pages.access import club_page
from common.text import signed
from leaderboards.board import as_seen
from leaderboards.pages.contracts import contract_of, contract_tables
from leaderboards.player_stats import find_visible_player, statistics
from leaderboards.ratings import RECOMPUTE

DAYS_A_PAGE = 20


@require_safe
@club_page(read=None)
def player(request: HttpRequest, visit: Visit, player_id: int) -> HttpResponse:
    found = find_visible_player(visit, player_id)
    if found.pk != player_id:
        return redirect("player", visit.slug, found.pk)
    stats = statistics(found)
    running = list(accumulate(spell.total for spell in stats.days.values()))
    days = list(zip(stats.days, stats.days.values(), running, strict=True))
    others = {gettext("Best partner"): stats.partner, gettext("Toughest opponent"): stats.opponent}
    met = visit.club.players.in_bulk([other[0] for other in others.values() if other])
    context = {
        "player": found,
        "stats": stats,
        "chart": json.dumps([{"name": signed(stats.overall.total), "values": [0, *running]}]),
        "first_day": min(stats.days, default=None),
        "last_day": max(stats.days, default=None),
        "page": Paginator(days[::-1], DAYS_A_PAGE).get_page(request.GET.get("page")),
        "roles": [
            (gettext("Declarer"), stats.declarer),
            (gettext("Friend"), stats.friend),
            (gettext("Defender"), stats.defender),
        ],
        "others": [(label, as_seen(visit, met[other[0]]), other[1]) for label, other in others.items() if other],
        "best_contract": contract_of(stats.best_deal[1]) if stats.best_deal else "",
        "updating": RECOMPUTE.is_pending(visit.club.pk),
        **contract_tables(stats.bids, stats.trumps),
    }
    return render(request, "home/player.html", context)
