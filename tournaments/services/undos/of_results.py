"""Undoes what finishes a table or a round: paper sheets, amendments and confirmations."""

from common.text import Text
from tournaments.crew import JUDGE
from tournaments.services import amendments, reopening, rounds
from tournaments.services.change import find_table
from tournaments.services.undoing import DRAWN_AGAIN, Undo, Undoing
from tournaments.services.undos.of_draws import put_back_if_possible
from tournaments.services.undos.of_rounds import why_not_in_play

_TURNS = (rounds.CONFIRMED, rounds.FORCED, reopening.REOPENED)


def _why_not_lift(step: Undoing) -> Text | None:
    if len(step.event.released) < step["round"]:
        return DRAWN_AGAIN
    keys = [sheet.key for sheet in find_table(step.event, step["round"], step["table"]).table.sheets]
    if step["sheet"] not in keys:
        return Text("These totals have been taken back.")
    return None if step["sheet"] == keys[-1] else Text("Other totals were typed over these. Undo those first.")


def _why_not_lift_paper(step: Undoing) -> Text | None:
    confirmed = Text("That round has been confirmed. Reopen it first.")
    return _why_not_lift(step) or (confirmed if why_not_in_play(step) else None)


def _lift_paper(step: Undoing) -> None:
    reopening.take_back_paper(
        **step.here, round_number=step["round"], number=step["table"], sheet=step["sheet"], alone=True
    )


def _lift_amendment(step: Undoing) -> None:
    data = {"sheet": step["sheet"]}
    amendments.take_back_amendment(**step.here, round_number=step["round"], number=step["table"], data=data)


def _why_not_reopen(step: Undoing) -> Text | None:
    if (latest := len(step.event.released)) > step["round"]:
        return Text("Round %(round)s is already out. Take its draw back first, or amend.", round=latest)
    return Text("That round has been reopened.") if latest < step["round"] or step.event.in_play else None


def _confirm_again(step: Undoing) -> None:
    rounds.confirm_round(**step.here, round_number=step["round"], data={"override": True})
    put_back_if_possible(Undoing(step.by, step.event.again(), step.entry))


PAPER = Undo(
    Text("Table %(table)s is as it was before this sheet, with its saved deals."),
    _lift_paper,
    _why_not_lift_paper,
    needs=("sheet",),
    open_to=[JUDGE],
)
AMENDMENT = Undo(
    Text("Table %(table)s of round %(round)s goes back to the totals that it had before."),
    _lift_amendment,
    _why_not_lift,
    needs=("sheet",),
)
CONFIRMATION = Undo(
    Text(
        "Round %(round)s is open again, and tables that were stopped early play on. Any draft of the next is deleted."
    ),
    lambda step: reopening.reopen_round(**step.here, round_number=step["round"]),
    _why_not_reopen,
    after=_TURNS,
    same=("round",),
)
REOPENING = Undo(
    Text(
        "Round %(round)s is confirmed again. A table that has not finished is locked with the totals that it has now."
    ),
    _confirm_again,
    why_not_in_play,
    after=_TURNS,
    same=("round",),
)
