"""A club's records, and how often each contract is made."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.pages.access import club_page
from leaderboards.board import people
from leaderboards.pages.contracts import contract_of, contract_tables
from leaderboards.records import Feat, contracts, records
from leaderboards.scope import read_scope

_FEATS = {
    Feat.BEST_DEAL: gettext_lazy("Biggest win as declarer"),
    Feat.WORST_DEAL: gettext_lazy("Biggest loss as declarer"),
    Feat.HIGHEST_BID: gettext_lazy("Highest bid made"),
    Feat.BEST_GAME: gettext_lazy("Best game"),
    Feat.WORST_GAME: gettext_lazy("Worst game"),
}


@require_safe
@club_page(read=None)
def club_records(request: HttpRequest, visit: Visit) -> HttpResponse:
    scope = read_scope(visit.club, {"season": request.GET.get("season", "")})
    found, played = records(scope), contracts(scope)
    named = people(visit)
    context = {
        "scope": scope,
        "records": [(_FEATS[one.feat], one, named[one.player_id], contract_of(one.deal)) for one in found],
        "contracts": played,
        **contract_tables(played.bids, played.trumps),
    }
    return render(request, "leaderboards/records.html", context)
