"""Lays out where everyone is: for a phone, for the projector and for paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from common.text import Text
from tournaments.event import Event, RoundState
from tournaments.models import Entrant
from tournaments.pages.public_standings import PublishedPhase
from tournaments.standings import Standings
from tournaments.words import WAYS, round_title

T = TypeVar("T")

# What fits on the projector at once.
NAMES_A_PAGE = 33
LINES_A_PAGE = 10
TABLES_A_PAGE = 16


@dataclass(frozen=True)
class Listed:
    entrant: Entrant
    table: int | None = None


def by_name(state: RoundState) -> list[Listed]:
    seated = [Listed(sitter.entrant, table.number) for table in state.tables for sitter in table.present]
    return sorted(seated, key=lambda one: _alphabetical(one.entrant))


def takes_entries(event: Event) -> bool:
    return event.tournament.registration_open and not event.finished


def seats_context(event: Event) -> dict[str, Any]:
    standings, state = Standings.of(event), event.in_play
    tables = state.tables if state else []
    seated = {sitter.entrant.pk for table in tables for sitter in table.present}
    ranks = {finish.entrant.pk: finish.rank for finish in standings.overall}
    latest = PublishedPhase(standings, standings.phases[-1]) if standings.phases else None
    others = [one for one in _entrants(event) if one.pk not in seated]
    if event.finished:
        others.sort(key=lambda one: ranks.get(one.pk, len(ranks) + 1))
    still_in = {one.pk for one in event.field_of(latest.phase.number if latest else 1)}

    def status(entrant: Entrant) -> Text:
        if entrant.withdrawn:
            return Text("Withdrew")
        if not entrant.checked_in:
            return Text("Not checked in")
        if latest is None:
            return Text("Checked in")
        if entrant.pk in latest.ways:
            return WAYS[latest.ways[entrant.pk]]
        if entrant.pk in latest.tied:
            return Text("Level at the cut: the director will settle it")
        if entrant.pk in still_in and not latest.ways and not latest.tied:
            return Text("Waiting for the next draw")
        return Text("Did not go on")

    return {
        "headline": _headline(event),
        "champions": standings.champions,
        "takes_entries": takes_entries(event),
        "tables": [(table, [(one, WAYS.get(one.place.way)) for one in table.present]) for table in tables],
        "others": [(one, ranks.get(one.pk), None if event.finished else status(one)) for one in others],
    }


def projector_context(event: Event) -> dict[str, Any]:
    """A round's seating stays up until its first deal is saved."""
    standings, state = Standings.of(event), event.in_play
    context = {"headline": _headline(event), "champions": standings.champions, "ends_at": state and state.ends_at}
    if not standings.phases:
        return context | {"names": _pages([Listed(one) for one in _entrants(event) if not one.withdrawn], NAMES_A_PAGE)}
    if state and not state.has_results:
        return context | {"names": _pages(by_name(state), NAMES_A_PAGE)}
    latest = PublishedPhase(standings, standings.phases[-1])
    groups = [(number if len(latest.groups) > 1 else 0, lines) for number, lines in latest.groups.items()]
    return context | {
        "cut_words": latest.cut_words,
        "pages": [(number, page) for number, lines in groups for page in _pages(lines, LINES_A_PAGE)],
        "tiles": _pages(state.tables, TABLES_A_PAGE) if state else [],
    }


def _headline(event: Event) -> Text:
    if state := event.in_play:
        if state.stage.rounds == 1:
            return round_title(state)
        before = sum(one.round.stage < state.round.stage for one in event.released)
        return Text("Round %(round)s of %(last)s", round=state.number, last=before + state.stage.rounds)
    if event.finished:
        return Text("The tournament is over")
    if event.released:
        return Text("Round %(round)s is over. The next draw will appear here.", round=event.released[-1].number)
    return Text("The first draw will appear here.")


def _entrants(event: Event) -> list[Entrant]:
    return sorted((one for one in event.entrants.values() if not one.substitute), key=_alphabetical)


def _alphabetical(entrant: Entrant) -> tuple[str, str]:
    return entrant.name.casefold(), entrant.team


def _pages(items: Sequence[T], most: int) -> list[Sequence[T]]:
    return [items[start : start + most] for start in range(0, len(items), most)]
