"""Corrects a table of a round that has been confirmed."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Role
from common.inputs import read_flag, read_text
from common.refusals import Problems
from common.text import Text
from scoring.services.managed import read_totals, replace_totals
from tournaments.event import Event, TableState
from tournaments.models import Round, Tournament
from tournaments.services.change import audit, conflict, directing, find_table, find_tournament
from tournaments.services.decisions import Consequences, compare_standings, decide_cut
from tournaments.standings import Standings

AMENDED = Action("table_amended", Text("Amended table %(table)s of round %(round)s: %(reason)s"))


def amend_table(
    *, by: Visit, tournament: Tournament, round_number: int, number: int, data: Mapping[str, Any]
) -> Consequences:
    """Sets the `totals`, by seat, of a table in a confirmed round, for a `reason`. With `preview` nothing is stored.

    If that changes a cut that has been released, `redraw` must say whether its round is taken back or stands.
    """
    by.require(Role.ORGANISER)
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
            totals = read_totals(data.get("totals"), len(table.sitters))
        with found.gathering():
            problems.refuse_if_any()
        found.refuse_if_any()
        return table, totals

    def foresee(event: Event) -> Consequences:
        if event not in foreseen:
            foreseen[event] = _consequences(event, *checked(event))
        return foreseen[event]

    if not problems.found and preview:
        return foresee(Event(find_tournament(by.club, tournament.pk)))
    with directing(by, tournament, foresee) as event:
        table, totals = checked(event)
        # While its phase is still being played, nothing is decided from the consequences.
        undecided = event.in_play and event.in_play.round.phase == table.table.round.phase
        consequences = next(iter(foreseen.values())) if undecided and foreseen else foresee(event)
        replace_totals(table.game, totals, reason, by.user)
        audit(by, tournament, AMENDED, table=number, round=round_number, reason=reason)
        if consequences.needs_decision:
            decide_cut(by, event, consequences, data.get("redraw"))
        return consequences


def _consequences(event: Event, table: TableState, totals: list[int]) -> Consequences:
    """Tries the totals on a copy of the event, so that it writes nothing."""
    before = Standings.of(event)
    before.phases  # noqa: B018 (read first, for the copy to take over)
    amended = event.again()
    for sitter, total in zip(find_table(amended, table.table.round.number, table.number).sitters, totals, strict=True):
        assert sitter.seat
        sitter.seat = copy(sitter.seat)
        sitter.seat.total = total
    return compare_standings(before, Standings(amended), table.table.round.phase)
