"""Undoes penalties, lots and rulings."""

from clubs.audit import Action
from common.text import Text
from tournaments.crew import JUDGE
from tournaments.models import Penalty
from tournaments.services import decisions
from tournaments.services.change import audit
from tournaments.services.undoing import ENTRANT_REMOVED, OVERTAKEN, Undo, Undoing
from tournaments.services.undos.of_seats import take_back_promotions

REINSTATED = Action("penalty_reinstated", Text("Put back the penalty of %(amount)s for %(name)s."))
TIE_REOPENED = Action("tie_reopened", Text("Took back the order that settled a tie: %(names)s."))


def _penalty(step: Undoing) -> Penalty | None:
    return Penalty.objects.filter(pk=step["penalty"], entrant__tournament=step.event.tournament).first()


def _why_not_revoke(step: Undoing) -> Text | None:
    if (penalty := _penalty(step)) is None:
        return ENTRANT_REMOVED
    return Text("This penalty has been revoked.") if penalty.revoked else None


def _why_not_reinstate(step: Undoing) -> Text | None:
    if (penalty := _penalty(step)) is None:
        return ENTRANT_REMOVED
    return None if penalty.revoked else Text("This penalty counts again.")


def _reinstate(step: Undoing) -> None:
    Penalty.objects.filter(pk=step["penalty"]).update(revoked=False)
    audit(step.by, step.event.tournament, REINSTATED, name=step["name"], amount=step["amount"])


def _why_not_reopen(step: Undoing) -> Text | None:
    return None if any(one.pk == step["ruling"] for one in step.event.rulings) else OVERTAKEN


def _reopen_tie(step: Undoing) -> None:
    step.event.tournament.rulings.filter(pk=step["ruling"]).delete()
    audit(step.by, step.event.tournament, TIE_REOPENED, names=step["names"])
    take_back_promotions(step)


PENALTY = Undo(
    Text("The penalty is revoked, and %(name)s gets %(amount)s back."),
    lambda step: decisions.revoke_penalty(**step.here, penalty_id=step["penalty"]),
    _why_not_revoke,
    needs=("penalty",),
    open_to=[JUDGE],
)
PARDON = Undo(Text("The penalty counts again."), _reinstate, _why_not_reinstate, needs=("penalty",), open_to=[JUDGE])
RULING = Undo(
    Text("These players are level again, until you settle it anew."), _reopen_tie, _why_not_reopen, ("ruling",)
)
LOT = Undo(
    Text("These players are level again. The first lot stays on the record, and another may fall differently."),
    _reopen_tie,
    _why_not_reopen,
    needs=("ruling",),
)
