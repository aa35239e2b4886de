"""What an organiser prints for a round. Only a released round, so that no draft ends up on a wall."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.access import Visit
from common.addresses import link_with_code, shareable_origin
from common.refusals import Missing, Problem
from common.text import Text
from scoring.engine.deal import ScoresOnly
from scoring.engine.turn import Seating, propose_line_up
from scoring.sheets.words import PRESET_SUMMARIES
from tournaments.event import Event, RoundState, TableState
from tournaments.pages.directing import crew_page
from tournaments.pages.public_seats import by_name
from tournaments.services.change import find_round, find_tournament
from tournaments.words import round_title


@crew_page
@require_safe
def cards(request: HttpRequest, visit: Visit, id: int, round: int) -> HttpResponse:
    state = _released(visit, id, round)
    tables = [(table, link_with_code(request, table.game.get_absolute_url())) for table in state.tables]
    return _paper(request, "cards", state, cards=tables)


@crew_page
@require_safe
def seating(request: HttpRequest, visit: Visit, id: int, round: int) -> HttpResponse:
    state = _released(visit, id, round)
    link = link_with_code(request, state.round.tournament.get_absolute_url())
    return _paper(request, "seating", state, names=by_name(state), link=link)


@crew_page
@require_safe
def sheets(request: HttpRequest, visit: Visit, id: int, round: int) -> HttpResponse:
    state = _released(visit, id, round)
    blank = [(table, _sit_outs(table)) for table in state.tables]
    summary = PRESET_SUMMARIES[state.tables[0].game.rules.preset]
    return _paper(request, "sheets", state, sheets=blank, rules_summary=summary)


def _sit_outs(table: TableState) -> list[list[bool]]:
    """For each deal, which of the sheet's columns sit it out: the queue that the entry screen proposes."""
    seats = tuple(sitter.place.seat for sitter in table.present)
    deals: list[ScoresOnly] = []
    for _ in range(table.game.length or 0):
        playing = propose_line_up(Seating(seats, first_dealer=seats[0]), deals) if seats else ()
        deals.append(ScoresOnly(playing=playing, scores=(0,) * len(playing)))
    return [[not one.place.left and one.place.seat not in deal.playing for one in table.scorers] for deal in deals]


def _released(visit: Visit, tournament_id: int, number: int) -> RoundState:
    state = find_round(Event(find_tournament(visit.club, tournament_id)), number)
    if not state.round.is_out:
        raise Missing(Problem(None, "round_not_released", Text("Release the draw before printing it.")))
    return state


def _paper(request: HttpRequest, name: str, state: RoundState, **context: Any) -> HttpResponse:
    context |= {
        "tournament": state.round.tournament,
        "state": state,
        "round_title": round_title(state),
        "only_this_machine": not shareable_origin(request),
    }
    return render(request, f"tournaments/print/{name}.html", context)
