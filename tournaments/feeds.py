"""What watchers of a tournament are sent. Each feed is the changing part of one public page."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from common.live import Feed, Personal
from tournaments.event import Event
from tournaments.models import Entrant, Tournament
from tournaments.notices import notices_of, standing_notice
from tournaments.pages.pass_parts import passes_of
from tournaments.pages.public_bracket import bracket_context
from tournaments.pages.public_invitation import about_context, front_context
from tournaments.pages.public_seats import projector_context
from tournaments.pages.public_standings import standings_context
from tournaments.public_event import PublicEvent
from tournaments.publishing import published

_CONTEXTS: dict[str, Callable[[PublicEvent], dict[str, Any]]] = {
    "seats": front_context,
    "about": about_context,
    "standings": standings_context,
    "bracket": bracket_context,
    "projector": projector_context,
}


def feed_of(name: str, render: Callable[[Tournament], tuple[int, str | Personal]]) -> Feed:
    """A feed that is keyed by the tournament's key, and changes with its revision."""

    def render_key(key: str) -> tuple[int, str | Personal] | None:
        tournament = Tournament.objects.filter(key=key).first()
        return render(tournament) if tournament else None

    return Feed(name, _revisions, render_key)


def _revisions(keys: Collection[str]) -> dict[str, int]:
    return dict(Tournament.objects.filter(key__in=keys).values_list("key", "revision"))


def render_part(part: str, tournament: Tournament) -> str:
    return _published(part, tournament)[1]


def _published(part: str, tournament: Tournament) -> tuple[int, str]:
    def render(event: PublicEvent) -> str:
        notices = {"notices": notices_of(event), "standing_notice": standing_notice(event)}
        context = {"tournament": event.tournament, **notices, **_CONTEXTS[part](event)}
        return render_to_string(f"tournaments/public/_{part}.html", context)

    return published(tournament, part, render)


def render_pass(entrant: Entrant) -> str:
    _revision, passes = _passes(entrant.tournament)
    return SafeString("".join(passes.get(entrant.pass_key, ())))


def _passes(tournament: Tournament) -> tuple[int, Personal]:
    return published(tournament, "passes", passes_of)


class Turn(NamedTuple):
    """How far the public knows that the event has got. A table's link that has no game waits for this to change."""

    round: int  # the latest that is out, or 0
    tables: int  # in play; a round that is taken back may come out again with more
    finished: bool

    @classmethod
    def of(cls, event: Event) -> "Turn":
        tables = event.in_play.round.tables.count() if event.in_play else 0
        return cls(len(event.released), tables, event.finished)

    @property
    def mark(self) -> str:
        return "-".join(map(str, self))


def turn_of(tournament: Tournament) -> Turn:
    return published(tournament, "turn", Turn.of)[1]


def _render_turn(tournament: Tournament) -> tuple[int, str]:
    revision, turn = published(tournament, "turn", Turn.of)
    return revision, turn.mark


TURNS = feed_of("tournament-turns", _render_turn)
PASSES = feed_of("tournament-passes", _passes)
PARTS = {part: feed_of(f"tournament-{part}", partial(_published, part)) for part in _CONTEXTS}
