"""How two players have done on one side, and on opposite sides."""

from dataclasses import dataclass

from django.db.models import Count

from clubs.models import Player
from common.refusals import Problem, Refusal
from common.text import Text
from leaderboards.deal_arrays import read_deals
from leaderboards.player_stats import SIDES, PlayerDeals, Results
from leaderboards.scope import Scope
from scoring.models import Seat


@dataclass(frozen=True)
class Meetings:
    """One player's results in the deals shared with another. A deal with no contract has no sides, and is in none."""

    together: Results
    as_partners: Results  # the part of `together` in which they were declarer and friend
    against: Results

    @property
    def as_defenders(self) -> Results:
        whole, part = self.together, self.as_partners
        return Results(whole.deals - part.deals, whole.won - part.won, whole.total - part.total)


def head_to_head(player: Player, other: Player, scope: Scope) -> tuple[Meetings, Meetings]:
    """As each of the two saw it."""
    if player == other:
        raise Refusal(Problem("other", "same_player", Text("Choose another player.")))
    shared = scope.seats_by_player().filter(player=player, game__seats__player=other)
    deals = read_deals(shared.values("game"), *SIDES)

    def meetings(own: Player, met: Player) -> Meetings:
        played = PlayerDeals(own.pk, deals)
        return Meetings(played.together_with(met.pk), played.as_partner_of(met.pk), played.against(met.pk))

    return meetings(player, other), meetings(other, player)


def games_shared(player: Player, scope: Scope) -> dict[int, int]:
    """By the other player's id."""
    games = scope.seats_by_player().filter(player=player).values("game")
    others = Seat.objects.filter(game__in=games, deals__gt=0, player__isnull=False).exclude(player=player)
    return dict(others.values_list("player").annotate(Count("pk")))
