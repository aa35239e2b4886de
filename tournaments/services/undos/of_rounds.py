"""Undoes what a director does while a round is being played."""

from datetime import datetime

from clubs.audit import Action
from common.text import Text
from tournaments.crew import JUDGE
from tournaments.models import Round, Table
from tournaments.services import rounds
from tournaments.services.change import audit, find_table, round_in_play
from tournaments.services.seats import push_deadlines
from tournaments.services.undoing import Undo, Undoing

UNSETTLED = Action("dispute_reopened", Text("Reopened the dispute at table %(table)s of round %(round)s."))

_CLOCK = (rounds.CLOCK_STARTED, rounds.CLOCK_STOPPED)


def why_not_in_play(step: Undoing) -> Text | None:
    state = step.event.in_play
    if state and state.number == step["round"]:
        return None
    return Text("Round %(round)s is not being played.", round=step["round"])


def _why_not_take_time(step: Undoing) -> Text | None:
    if why := why_not_in_play(step):
        return why
    given_to: Round | Table = round_in_play(step.event, step["round"]).round
    if step["table"]:
        given_to = find_table(step.event, step["round"], step["table"]).table
    if 0 <= given_to.extra_minutes - step["minutes"] <= rounds.MAX_EXTRA_MINUTES:
        return None
    return Text("The extra time has been changed since.")


def _take_time(step: Undoing) -> None:
    rounds.give_time(**step.here, round_number=step["round"], number=step["table"], minutes=-step["minutes"])


def _run_on(step: Undoing) -> None:
    state = round_in_play(step.event, step["round"])
    state.round.clock_started_at = datetime.fromisoformat(step["started"])
    state.round.save()
    push_deadlines(state.tables)
    audit(step.by, step.event.tournament, rounds.CLOCK_STARTED, round=step["round"])


def _why_not_dispute(step: Undoing) -> Text | None:
    if why := why_not_in_play(step):
        return why
    table = find_table(step.event, step["round"], step["table"]).table
    changed = table.dispute or table.signed_by_id or len(table.typed) > step.entry.details.get("sheets", 0)
    return Text("That sheet has been confirmed, disputed or typed in since.") if changed else None


def _dispute_again(step: Undoing) -> None:
    table = find_table(step.event, step["round"], step["table"]).table
    Table.objects.filter(pk=table.pk).update(dispute=step["dispute"], signed_by=step.event.entrants.get(step["signer"]))
    audit(step.by, step.event.tournament, UNSETTLED, table=step["table"], round=step["round"])


EXTRA_TIME = Undo(Text("The clock is as it was before these minutes."), _take_time, _why_not_take_time, open_to=[JUDGE])
CLOCK_START = Undo(
    Text("The clock stops, and the round has no time limit."),
    lambda step: rounds.run_clock(**step.here, round_number=step["round"], running=False),
    why_not_in_play,
    after=_CLOCK,
    same=("round",),
    open_to=[JUDGE],
)
CLOCK_STOP = Undo(
    Text("The clock runs on as if it had never been stopped."),
    _run_on,
    why_not_in_play,
    after=_CLOCK,
    same=("round",),
    open_to=[JUDGE],
)
SETTLEMENT = Undo(
    Text("The sheet is disputed again."), _dispute_again, _why_not_dispute, needs=("dispute",), open_to=[JUDGE]
)
