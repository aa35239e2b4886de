"""What watchers of a tournament are sent. Each feed is the changing part of one public page."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from django.template.loader import render_to_string

from common.live import Feed
from tournaments.event import Event
from tournaments.models import Tournament
from tournaments.pages.public_bracket import bracket_context
from tournaments.pages.public_seats import projector_context, seats_context
from tournaments.pages.public_standings import standings_context

_CONTEXTS: dict[str, Callable[[Event], dict[str, Any]]] = {
    "seats": seats_context,
    "standings": standings_context,
    "bracket": bracket_context,
    "projector": projector_context,
}


def _revisions(keys: Collection[str]) -> dict[str, int]:
    return dict(Tournament.objects.filter(key__in=keys).values_list("key", "revision"))


def render_part(part: str, tournament: Tournament) -> str:
    context = {"tournament": tournament, **_CONTEXTS[part](Event(tournament))}
    return render_to_string(f"tournaments/public/_{part}.html", context)


def _render(part: str, key: str) -> tuple[int, str] | None:
    if (tournament := Tournament.objects.filter(key=key).first()) is None:
        return None
    return tournament.revision, render_part(part, tournament)


PARTS = {part: Feed(f"tournament-{part}", _revisions, partial(_render, part)) for part in _CONTEXTS}
