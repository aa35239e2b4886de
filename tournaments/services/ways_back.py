"""The one list of what a director can put on the record, with how each step is undone or why it cannot be."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any

from django.db.models import Q, QuerySet

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import AuditEntry
from common.refusals import Forbidden, Missing, Problem
from common.text import Text
from tournaments.crew import DESK, JUDGE, may
from tournaments.event import Event
from tournaments.models import Tournament
from tournaments.moments import record_of, written_from_now
from tournaments.services import (
    amendments,
    calls,
    decisions,
    draws,
    entrants,
    fixed_tables,
    leavers,
    matching,
    notices,
    own_entry,
    passes,
    payments,
    places,
    reopening,
    rounds,
    seats,
    staff,
    table_links,
    tournaments,
    universities,
    waiting,
    weighing,
)
from tournaments.services.change import audit, conflict, directing, intent_of, with_intent
from tournaments.services.undoing import IS_AN_UNDO, NOT_YOURS, NoUndo, Record, RecordedStep, Undo, Undoing
from tournaments.services.undos import (
    of_decisions,
    of_desk,
    of_draws,
    of_matches,
    of_notices,
    of_results,
    of_rounds,
    of_seats,
    of_settings,
)

UNDONE = Action("step_undone", Text("Undid a step."))
MAX_LOOKED_BACK = 200  # entries, for the board's latest step

_AN_UNDO = NoUndo(IS_AN_UNDO)
_THEIR_OWN = NoUndo(
    Text("The entrant did this. You can change or add them under Entrants."), is_a_step=False, open_to=[DESK]
)
_NEW_SECRET = NoUndo(Text("The old one cannot be brought back."), is_a_step=False, open_to=[DESK])
_TYPE_AGAIN = NoUndo(Text("To get these totals back, you would have to type them in again."))
_BY_A_TABLE = NoUndo(Text("A player did this."), is_a_step=False, open_to=[JUDGE])

_WAYS: dict[Action, Undo | NoUndo] = {
    tournaments.CREATED: NoUndo(Text("Delete the tournament under Settings instead."), is_a_step=False),
    tournaments.CHANGED: of_settings.CHANGE,
    tournaments.DELETED: NoUndo(Text("This cannot be undone.")),
    entrants.ADDED: of_desk.ADDING,
    entrants.UNLISTED: NoUndo(IS_AN_UNDO, open_to=[DESK]),
    entrants.CHECKED_IN: of_desk.CHECK_IN,
    passes.ARRIVED: of_desk.CHECK_IN,
    passes.PASS_REPLACED: _NEW_SECRET,
    passes.CODE_REPLACED: _NEW_SECRET,
    entrants.CHECKED_OUT: of_desk.CHECK_OUT,
    entrants.RENAMED: of_seats.RENAMING,
    universities.RESPELT: of_settings.SPELLING,
    entrants.REMOVED: NoUndo(Text("This cannot be undone, though you can add the name again."), open_to=[DESK]),
    entrants.WITHDREW: of_seats.WITHDRAWAL,
    entrants.RETURNED: of_seats.RETURN,
    waiting.MOVED_UP: NoUndo(Text("They moved up because a place was free."), is_a_step=False, open_to=[DESK]),
    waiting.LET_IN: of_desk.LETTING_IN,
    waiting.SENT_BACK: NoUndo(Text("To change your mind, let them in under Entrants."), open_to=[DESK]),
    payments.PAID: of_desk.PAYMENT,
    payments.UNPAID: of_desk.NO_PAYMENT,
    own_entry.CORRECTED: _THEIR_OWN,
    own_entry.CANCELLED: _THEIR_OWN,
    own_entry.CANCELLED_PAID: _THEIR_OWN,
    places.SEATED: of_seats.SEATING,
    seats.PROMOTED: of_seats.PROMOTION,
    seats.UNSEATED: NoUndo(Text("To change your mind, seat them again.")),
    leavers.RANK_KEPT: of_seats.KEPT_RANK,
    leavers.RANK_DROPPED: of_seats.DROPPED_RANK,
    matching.MATCHED: of_matches.MATCHING,
    fixed_tables.FIXED: of_desk.FIXED_TABLE,
    fixed_tables.UNFIXED: of_desk.FIXED_TABLE,
    table_links.REPLACED: NoUndo(Text("The old link may have leaked, so it never works again."), is_a_step=False),
    draws.DRAWN: of_draws.DRAW,
    draws.SWAPPED: of_draws.SWAP,
    draws.RELEASED: of_draws.RELEASE,
    draws.RECALLED: of_draws.RECALL,
    draws.DISCARDED: _AN_UNDO,
    draws.UNRELEASED: _AN_UNDO,
    draws.PUT_BACK: _AN_UNDO,
    rounds.CLOCK_STARTED: of_rounds.CLOCK_START,
    rounds.CLOCK_STOPPED: of_rounds.CLOCK_STOP,
    rounds.EXTENDED: of_rounds.EXTRA_TIME,
    rounds.ALL_EXTENDED: of_rounds.EXTRA_TIME,
    rounds.DISPUTED: NoUndo(Text("A player did this. Open the table to settle it."), is_a_step=False, open_to=[JUDGE]),
    rounds.SIGNED: NoUndo(
        Text("A player did this. Correcting the sheet makes it void."), is_a_step=False, open_to=[JUDGE]
    ),
    rounds.DISMISSED: of_rounds.SETTLEMENT,
    calls.MADE: _BY_A_TABLE,
    calls.CANCELLED: _BY_A_TABLE,
    calls.TAKEN: NoUndo(Text("Hand the call back instead."), is_a_step=False, open_to=[JUDGE]),
    calls.HANDED_BACK: NoUndo(Text("Take the call again instead."), is_a_step=False, open_to=[JUDGE]),
    calls.CLOSED: NoUndo(
        Text("The table can call again. Its extra minutes have their own undo."), is_a_step=False, open_to=[JUDGE]
    ),
    of_rounds.UNSETTLED: NoUndo(IS_AN_UNDO, open_to=[JUDGE]),
    notices.POSTED: of_notices.POSTING,
    notices.TAKEN_DOWN: of_notices.TAKING_DOWN,
    notices.PUT_BACK: _AN_UNDO,
    rounds.ON_PAPER: of_results.PAPER,
    reopening.PAPER_TAKEN_BACK: NoUndo(_TYPE_AGAIN.why, open_to=[JUDGE]),
    rounds.CONFIRMED: of_results.CONFIRMATION,
    rounds.FORCED: of_results.CONFIRMATION,
    reopening.REOPENED: of_results.REOPENING,
    amendments.AMENDED: of_results.AMENDMENT,
    amendments.UNAMENDED: _TYPE_AGAIN,
    decisions.PENALISED: of_decisions.PENALTY,
    decisions.PARDONED: of_decisions.PARDON,
    of_decisions.REINSTATED: NoUndo(IS_AN_UNDO, open_to=[JUDGE]),
    decisions.BY_LOT: of_decisions.LOT,
    decisions.BY_RULING: of_decisions.RULING,
    of_decisions.TIE_REOPENED: _AN_UNDO,
    weighing.CUT_KEPT: of_draws.CUT_KEPT,
    weighing.CUT_REDONE: of_draws.RECALL,
    **dict.fromkeys(staff.MADE.values(), NoUndo(Text("Revoke the link under Crew instead."), is_a_step=False)),
    staff.REVOKED: NoUndo(Text("Make a new link under Crew instead."), is_a_step=False),
    UNDONE: _AN_UNDO,
}
WAYS_BACK = {action.code: way for action, way in _WAYS.items()}
# What the whole room sees happen. It explains to any of the staff why a page of theirs is out of date.
_IN_THE_OPEN = (
    *(draws.RELEASED, draws.RECALLED, draws.UNRELEASED, rounds.CONFIRMED, rounds.FORCED, reopening.REOPENED),
    *(entrants.WITHDREW, entrants.RETURNED, places.SEATED, seats.PROMOTED, seats.UNSEATED),
)


def seen_by(by: Visit) -> Q:
    """The entries that they may read. Others would give away a draft, who has paid, or the club's players."""
    if by.organises:
        return Q()
    if may(by, ()):
        return ~Q(action=matching.MATCHED.code)
    theirs = [action for action, way in _WAYS.items() if may(by, way.open_to)]
    return Q(action__in=[action.code for action in (*theirs, *_IN_THE_OPEN)])


def record_for(by: Visit, tournament: Tournament) -> QuerySet[AuditEntry]:
    return record_of(tournament).filter(seen_by(by)).select_related("author")


def steps_of(by: Visit, event: Event, entries: Sequence[AuditEntry]) -> list[RecordedStep]:
    """For some entries of the record, such as a page of it."""
    record = _record_from(by, event, min((one.pk for one in entries), default=0))
    return [RecordedStep(record, one) for one in entries]


def latest_step(by: Visit, event: Event) -> RecordedStep | None:
    return Record(by, event, record_of(event.tournament)[:MAX_LOOKED_BACK], WAYS_BACK).latest


def find_step(by: Visit, event: Event, step_id: int) -> RecordedStep:
    record = _record_from(by, event, step_id)
    if not record_for(by, event.tournament).filter(pk=step_id).exists():
        raise Missing(Problem(None, "step_not_found", Text("There is no such step on the record.")))
    return RecordedStep(record, record.entries[-1])


def undo_step(*, by: Visit, tournament: Tournament, step_id: int, answers: Mapping[str, Any] | None = None) -> None:
    """Puts things as they were before that step, with any round that it made the director take back."""
    by = with_intent(by, intent_of(by))  # so that the services which it calls know that they are being weighed
    with directing(by, tournament, weighing.what_is_weighed(by), open_to=[DESK, JUDGE]) as event:
        step = find_step(by, event, step_id)
        if not step.is_allowed:
            raise Forbidden(Problem(None, "not_your_role", NOT_YOURS))
        if step.obstacle:
            raise conflict("already_undone" if step.is_undone else "cannot_undo", step.obstacle)
        assert isinstance(step.way, Undo)
        written = written_from_now(tournament)
        # An undo that asks who has a seat has put that choice to the director already.
        with nullcontext() if step.question else weighing.weighing(by, event):
            step.way.apply(Undoing(by, event.again(), step.entry, answers or {}))
            for one in step.record.standing:
                if one.action == weighing.CUT_REDONE.code and one.details.get("follows") == step_id:
                    of_draws.put_back_if_possible(Undoing(by, event.again(), one))
            if not written.exists():
                audit(by, tournament, UNDONE)
            _mark_as_undoing(list(written), step_id)


def _record_from(by: Visit, event: Event, step_id: int) -> Record:
    return Record(by, event, record_of(event.tournament).filter(pk__gte=step_id), WAYS_BACK)


def _mark_as_undoing(entries: list[AuditEntry], step_id: int) -> None:
    for entry in entries:
        entry.details["undoes"] = step_id
    AuditEntry.objects.bulk_update(entries, ["details"])
