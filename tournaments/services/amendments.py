"""Corrects a table of a round that has been confirmed, and takes such a correction back."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from clubs.access import Visit
from clubs.audit import Action
from common.inputs import read_flag, read_text
from common.refusals import Problems
from common.text import Text
from tournaments.consequences import Consequences
from tournaments.crew import require_crew
from tournaments.event import Event, TableState
from tournaments.models import Round, Tournament
from tournaments.services.change import audit, conflict, directing, find_table, find_tournament
from tournaments.services.reopening import play_on
from tournaments.services.sheets import (
    deals_behind,
    lay_sheet,
    lift_sheets,
    lying_under,
    read_typed_totals,
    require_latest,
)
from tournaments.services.weighing import compare_standings, decide_cut
from tournaments.standings import Standings

AMENDED = Action("table_amended", Text("Amended table %(table)s of round %(round)s: %(reason)s"))
UNAMENDED = Action("amendment_taken_back", Text("Took back the amendment of table %(table)s, round %(round)s."))


def amend_table(
    *, by: Visit, tournament: Tournament, round_number: int, number: int, data: Mapping[str, Any]
) -> Consequences:
    """Sets the `totals`, by seat, of a table in a confirmed round, for a `reason`. With `preview` nothing is stored.

    They count as a paper sheet's do. If that changes a cut that has been released, `redraw` must say whether its
    round is taken back or stands.
    """
    require_crew(by, tournament)
    problems = Problems()
    with problems.gathering():
        reason = read_text(data.get("reason"), "reason", required=True)
    with problems.gathering():
        preview = read_flag(data.get("preview", False), "preview")
    foreseen: dict[Event, Consequences] = {}

    def checked(event: Event) -> tuple[TableState, list[int]]:
        table = find_table(event, round_number, number)
        if table.table.round.state != Round.State.CONFIRMED:
            raise conflict("round_not_confirmed", Text("This round is still being played: correct the sheet itself."))
        found = Problems()
        with found.gathering():
            totals = read_typed_totals(table, data.get("totals"))
        with found.gathering():
            problems.refuse_if_any()
        found.refuse_if_any()
        return table, totals

    def foresee(event: Event) -> Consequences:
        if event not in foreseen:
            table, totals = checked(event)
            foreseen[event] = _consequences(event, table, totals, deals_behind(event, table, totals))
        return foreseen[event]

    if not problems.found and preview:
        return foresee(Event(find_tournament(by.club, tournament.pk)))
    with directing(by, tournament, foresee) as event:
        table, totals = checked(event)
        # While its phase is still being played, nothing is decided from the consequences.
        undecided = event.in_play and event.in_play.round.phase == table.table.round.phase
        consequences = next(iter(foreseen.values())) if undecided and foreseen else foresee(event)
        sheet = lay_sheet(by, event, table, totals, reason, amendment=True)
        audit(by, tournament, AMENDED, table=number, round=round_number, reason=reason, sheet=sheet.key)
        if consequences.needs_decision:
            decide_cut(by, event, consequences, data.get("redraw"))
        return consequences


def take_back_amendment(
    *, by: Visit, tournament: Tournament, round_number: int, number: int, data: Mapping[str, Any]
) -> Consequences:
    """The table's latest, so that whatever it replaced counts again. `preview` and `redraw` are as for amending.

    `sheet` is the key of the amendment that the director saw.
    """
    require_crew(by, tournament)
    foreseen: dict[Event, Consequences] = {}

    def foresee(event: Event) -> Consequences:
        if event not in foreseen:
            table = find_table(event, round_number, number)
            require_latest(table, data.get("sheet"))
            if not table.amended:
                raise conflict("not_amended", Text("This table has no amendment to take back."))
            foreseen[event] = _consequences(event, table, *lying_under(table, 1))
        return foreseen[event]

    if read_flag(data.get("preview", False), "preview"):
        return foresee(Event(find_tournament(by.club, tournament.pk)))
    with directing(by, tournament, foresee) as event:
        consequences, table = foresee(event), find_table(event, round_number, number)
        lift_sheets(by, event, table, 1)
        audit(by, tournament, UNAMENDED, table=number, round=round_number)
        if consequences.needs_decision:
            decide_cut(by, event, consequences, data.get("redraw"))
        if table.table.round.state == Round.State.RELEASED:  # it has been reopened since
            play_on(by, event, [table])
        return consequences


def _consequences(event: Event, table: TableState, totals: Sequence[int], deals: Sequence[int]) -> Consequences:
    """Tries the figures on a copy of the event, so that it writes nothing."""
    before = Standings.of(event)
    before.phases  # noqa: B018 (read first, for the copy to take over)
    tried = event.again()
    sitters = find_table(tried, table.table.round.number, table.number).sitters
    for sitter, total, played in zip(sitters, totals, deals, strict=True):
        assert sitter.seat
        sitter.seat = copy(sitter.seat)
        sitter.seat.total, sitter.deals = total, played
    return compare_standings(before, Standings(tried), table.table.round.phase)
