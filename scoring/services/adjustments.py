"""Penalties and bonuses."""

from collections.abc import Mapping
from typing import Any

from clubs.audit import Action
from clubs.models import User
from common.inputs import is_key, read_key, read_text, read_whole
from common.refusals import Conflict, Missing, Problem, Problems
from common.text import Text, signed
from scoring.engine.facts import LARGEST_SCORE
from scoring.models import MAX_ROWS, Adjustment, Game
from scoring.services.change import Change, changing

ADJUSTED = Action("adjusted", Text("Gave %(name)s %(amount)s: %(reason)s"))
REVOKED = Action("adjustment_revoked", Text("Took back %(amount)s for %(name)s: %(reason)s"))


def add_adjustment(*, game: Game, data: Mapping[str, Any], author: User | None = None) -> tuple[Adjustment, bool]:
    """`data` holds a `key`, the `seat`, the `amount` (negative for a penalty) and the `reason`."""
    with changing(game, author) as change:
        change.require_own()
        problems = Problems()
        with problems.gathering():
            key = read_key(data.get("key"), "key")
        with problems.gathering():
            seat = read_whole(data.get("seat"), "seat", 0, len(change.seats) - 1)
        with problems.gathering():
            if not (amount := read_whole(data.get("amount"), "amount", -LARGEST_SCORE, LARGEST_SCORE)):
                problems.add("amount", "zero_amount", Text("An adjustment of 0 changes nothing."))
        with problems.gathering():
            reason = read_text(data.get("reason"), "reason", required=True)
        problems.refuse_if_any()

        if stored := game.adjustments.filter(key=key).first():
            if (stored.seat, stored.amount, stored.reason) != (seat, amount, reason):
                raise Conflict(Problem("key", "key_reused", Text("This key belongs to another adjustment.")))
            return stored, False
        if game.adjustments.filter(revoked=False).count() >= MAX_ROWS:
            raise Conflict(Problem(None, "too_many_adjustments", Text("A game holds at most 500 adjustments.")))
        adjustment = game.adjustments.create(key=key, seat=seat, amount=amount, reason=reason)
        change.require_unlocked()
        apply_adjustment(change, adjustment, ADJUSTED, amount)
        change.finish()
        return adjustment, True


def revoke_adjustment(*, game: Game, key: str, author: User | None = None) -> None:
    with changing(game, author) as change:
        change.require_own()
        if not is_key(key) or (adjustment := game.adjustments.filter(key=key).first()) is None:
            raise Missing(Problem(None, "adjustment_not_found", Text("This game has no such adjustment.")))
        if not adjustment.revoked:
            adjustment.revoked = True
            adjustment.save()
            change.require_unlocked()
            apply_adjustment(change, adjustment, REVOKED, -adjustment.amount)
            change.finish()


def apply_adjustment(change: Change, adjustment: Adjustment, action: Action, difference: int) -> None:
    seat = change.seats[adjustment.seat]
    seat.adjustment += difference
    change.audit(action, name=seat.name, amount=signed(adjustment.amount), reason=adjustment.reason)
