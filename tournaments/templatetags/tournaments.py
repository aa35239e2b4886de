"""Tournaments on the pages of other apps, and the way to the screen that matches entrants."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.translation import gettext

from clubs.access import Visit
from clubs.services.players import names_of
from scoring.models import Game
from tournaments.crew import ROLES
from tournaments.event import Event
from tournaments.models import Staff, Table, Tournament
from tournaments.pages.remembering import remembered
from tournaments.suggestions import suggest_players

register = template.Library()


@register.filter
def role_name(staff: Staff) -> str:
    return ROLES[Staff.Role(staff.role)].render(gettext)


@register.inclusion_tag("tournaments/_table_of_game.html")
def tournament_table(visit: Visit, game: Game) -> dict[str, Any]:
    return {"visit": visit, "table": Table.objects.filter(game=game).select_related("round__tournament").first()}


@register.inclusion_tag("tournaments/passes/_mine.html")
def my_passes(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    return {"tournament": tournament, "held": remembered(request, tournament)}


@register.inclusion_tag("tournaments/director/_players.html")
def club_players(visit: Visit, event: Event) -> dict[str, Any]:
    entrants = event.entrants.values()
    return {
        "visit": visit,
        "tournament": event.tournament,
        "matched": sum(one.player_id is not None for one in entrants),
        "suggested": len(suggest_players(entrants, names_of(visit.club))),
    }
