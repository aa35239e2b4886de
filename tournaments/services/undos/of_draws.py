"""Undoes drawing, swapping, releasing and taking back."""

from common.text import Text
from tournaments.consequences import gap_after
from tournaments.services import draws
from tournaments.services.change import audit
from tournaments.services.shelving import can_put_back, put_back
from tournaments.services.undoing import DRAWN_AGAIN, Undo, Undoing
from tournaments.standings import Standings


def _why_no_draft(step: Undoing) -> Text | None:
    if len(step.event.released) >= step["round"]:
        return Text("That round has been released.")
    return None if step.event.draft and step.event.draft.number == step["round"] else DRAWN_AGAIN


def _discard(step: Undoing) -> None:
    assert step.event.draft
    step.event.draft.round.delete()
    audit(step.by, step.event.tournament, draws.DISCARDED, round=step["round"])
    put_back_if_possible(Undoing(step.by, step.event.again(), step.entry))


def _swap_back(step: Undoing) -> None:
    one, other = step["entrants"]
    draws.swap_in_draft(**step.here, round_number=step["round"], data={"one": other, "other": one})


def _why_not_take_back(step: Undoing) -> Text | None:
    state = step.event.in_play
    if len(step.event.released) < step["round"]:
        return DRAWN_AGAIN
    if state is None or state.number != step["round"]:
        return Text("That round has been confirmed.")
    return Text("A table has already saved a deal in this round.") if state.has_results else None


def _why_not_redraw(step: Undoing) -> Text | None:
    if why := _why_not_take_back(step):
        return why
    standings = Standings.of(step.event)
    return None if gap_after(standings, standings.phases[-2]) else Text("The cut now agrees with the standings.")


def _why_not_put_back(step: Undoing) -> Text | None:
    if len(step.event.rounds) >= step["round"]:
        return DRAWN_AGAIN
    if not can_put_back(step.event, step["shelved"]):
        return Text("The entrants, the stages or the earlier rounds have changed since. Draw the round again.")
    return None


def put_back_if_possible(step: Undoing) -> None:
    """The round that this step deleted, if nothing has taken its place and it still fits."""
    if not step.event.draft and can_put_back(step.event, step.entry.details.get("shelved")):
        put_back(step.event, step["shelved"])
        audit(step.by, step.event.tournament, draws.PUT_BACK, round=len(step.event.released) + 1)


DRAW = Undo(
    Text("This draft is deleted. If it replaced another, that one comes back with its swaps."),
    _discard,
    _why_no_draft,
    after=(draws.SWAPPED,),
    same=("round",),
    of_a_draft=True,
)
SWAP = Undo(
    Text("%(one)s and %(other)s go back to their seats."),
    _swap_back,
    _why_no_draft,
    needs=("entrants",),
    after=(draws.SWAPPED,),
    same=("round",),
    of_a_draft=True,
)
RELEASE = Undo(
    Text("Round %(round)s becomes a draft again, and its games are closed."),
    lambda step: draws.unrelease_round(**step.here, round_number=step["round"]),
    _why_not_take_back,
)
RECALL = Undo(
    Text("Round %(round)s is out again, with everyone in the same seat. Each table opens its pad anew."),
    put_back_if_possible,
    _why_not_put_back,
    needs=("shelved",),
)
CUT_KEPT = Undo(
    Text("The draw of round %(round)s is taken back after all, so that you can draw it from the present standings."),
    lambda step: draws.recall_round(**step.here, round_number=step["round"]),
    _why_not_redraw,
)
