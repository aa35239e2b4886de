"""Undoes the work at the door: adding entrants, letting them in, checking them in or out, and marking payments."""

from common.text import Text
from tournaments.crew import DESK
from tournaments.models import Entrant, Penalty, Place, Round
from tournaments.services import entrants, waiting
from tournaments.services.change import audit
from tournaments.services.undoing import OVERTAKEN, Undo, Undoing
from tournaments.services.undos.of_seats import about_entrant


def _still_listed(step: Undoing) -> list[Entrant]:
    return [step.event.entrants[one] for one in step["entrants"] if one in step.event.entrants]


def _why_not_remove(step: Undoing) -> Text | None:
    if not (added := _still_listed(step)):
        return OVERTAKEN
    drawing = step.event.draft and step.event.draft.round.state == Round.State.DRAWING
    in_use = Place.objects.filter(entrant__in=added).exists() or Penalty.objects.filter(entrant__in=added).exists()
    if in_use or (drawing and any(one.is_in for one in added)):
        return Text("Some of them have been drawn or given a penalty. Remove or withdraw them one by one.")
    return None


def _remove(step: Undoing) -> None:
    added = _still_listed(step)
    audit(step.by, step.event.tournament, entrants.UNLISTED, **entrants.about_many(added))
    Entrant.objects.filter(pk__in=[one.pk for one in added]).delete()
    waiting.move_up(step.by, step.event.tournament)


def _those(step: Undoing, *, present: bool) -> list[int]:
    return [one.pk for one in _still_listed(step) if one.checked_in == present and not one.waiting]


def _why_not_check_out(step: Undoing) -> Text | None:
    if not (present := _those(step, present=True)):
        return OVERTAKEN
    seats = Place.objects.filter(entrant__in=present).exclude(table__game=None).exclude(leaving=Place.Leaving.MISTAKE)
    return Text("Some of them have had a seat. Withdraw them instead.") if seats.exists() else None


def _why_not_check_in(step: Undoing) -> Text | None:
    absent = [one for one in _still_listed(step) if not (one.checked_in or one.waiting)]
    return entrants.why_too_late(step.event, absent) if absent else OVERTAKEN


def _change(step: Undoing, entrant_id: int, **data: bool) -> None:
    entrants.change_entrant(**step.here, entrant_id=entrant_id, data=data)


def _why_not_wait(step: Undoing, entrant: Entrant) -> Text | None:
    if entrant.waiting:
        return OVERTAKEN
    refusal = waiting.why_not_wait(step.event.tournament, entrant)
    return refusal.problems[0].message if refusal else None


LETTING_IN = Undo(
    Text("%(name)s is on the waiting list again."),
    lambda step: _change(step, step["entrant"], waiting=True),
    about_entrant(_why_not_wait),
    open_to=[DESK],
)
PAYMENT = Undo(
    Text("%(name)s is no longer marked as paid."),
    lambda step: _change(step, step["entrant"], paid=False),
    about_entrant(lambda step, one: None if one.paid else OVERTAKEN),
    open_to=[DESK],
)
NO_PAYMENT = Undo(
    Text("%(name)s is marked as paid again."),
    lambda step: _change(step, step["entrant"], paid=True),
    about_entrant(lambda step, one: OVERTAKEN if one.paid else None),
    open_to=[DESK],
)
FIXED_TABLE = Undo(
    Text("%(name)s has the same fixed table as before, or none. Nobody changes seats."),
    lambda step: _change(step, step["entrant"], fixed_table=step["before"]),
    about_entrant(lambda step, one: None if one.fixed_table == step["fixed"] else OVERTAKEN),
    open_to=[DESK],
)
ADDING = Undo(Text("These entrants are removed from the list."), _remove, _why_not_remove, open_to=[DESK])
CHECK_IN = Undo(
    Text("These entrants are no longer checked in."),
    lambda step: entrants.check_in(**step.here, entrant_ids=_those(step, present=True), present=False),
    _why_not_check_out,
    open_to=[DESK],
)
CHECK_OUT = Undo(
    Text("These entrants are checked in again. During a round they are seated as latecomers."),
    lambda step: entrants.check_in(**step.here, entrant_ids=_those(step, present=False)),
    _why_not_check_in,
    open_to=[DESK],
)
