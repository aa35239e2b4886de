"""The ways to a recap: from the club's home, from a season's page and from a player's."""

from datetime import timedelta
from typing import Any

from django import template
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from clubs.access import Visit
from clubs.models import Player, Season
from leaderboards.board import people
from leaderboards.scope import Scope

register = template.Library()

ANNOUNCED_FOR = timedelta(weeks=3)


@register.inclusion_tag("home/_recap_ready.html")
def recap_ready(visit: Visit, me: Player | None) -> dict[str, Any]:
    """Shows nothing unless a season that the reader played in has lately been closed."""
    lately = {"closings__reopened_at": None, "closings__closed_at__gt": timezone.now() - ANNOUNCED_FOR}
    season = _closed_seasons_of(visit, me).filter(**lately).first() if me else None
    return {"visit": visit, "me": me, "season": season}


@register.inclusion_tag("home/_season_recaps.html")
def season_recaps(visit: Visit, season: Season, me: Player | None) -> dict[str, Any]:
    """By name, since a list by rank would put someone last."""
    if not season.closed:
        return {}
    played, named = set(Scope.of(season).seats().values_list("player", flat=True)), people(visit)
    players = sorted((named[pk] for pk in played if pk and named[pk].has_page), key=lambda one: one.name.casefold())
    return {"visit": visit, "season": season, "me": me if me and me.pk in played else None, "players": players}


@register.inclusion_tag("home/_player_recaps.html")
def player_recaps(visit: Visit, player: Player) -> dict[str, Any]:
    return {"visit": visit, "player": player, "seasons": _closed_seasons_of(visit, player)}


def _closed_seasons_of(visit: Visit, player: Player) -> QuerySet[Season]:
    during = {"game__played_on__gte": OuterRef("starts"), "game__played_on__lte": OuterRef("ends")}
    seats = Scope(visit.club).seats().filter(player=player, **during)
    return visit.club.seasons.filter(Exists(seats), closed=True)
