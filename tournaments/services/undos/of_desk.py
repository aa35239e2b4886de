"""Undoes the work at the door: adding entrants, and checking them in or out."""

from common.text import Text
from tournaments.models import Entrant, Penalty, Place, Round
from tournaments.services import entrants
from tournaments.services.change import audit
from tournaments.services.undoing import OVERTAKEN, Undo, Undoing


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


def _those(step: Undoing, *, present: bool) -> list[int]:
    return [one.pk for one in _still_listed(step) if one.checked_in == present]


def _why_not_check_out(step: Undoing) -> Text | None:
    if not (present := _those(step, present=True)):
        return OVERTAKEN
    seats = Place.objects.filter(entrant__in=present).exclude(table__game=None).exclude(leaving=Place.Leaving.MISTAKE)
    return Text("Some of them have had a seat. Withdraw them instead.") if seats.exists() else None


def _why_not_check_in(step: Undoing) -> Text | None:
    absent = [one for one in _still_listed(step) if not one.checked_in]
    return entrants.why_too_late(step.event, absent) if absent else OVERTAKEN


ADDING = Undo(Text("These entrants are removed from the list."), _remove, _why_not_remove)
CHECK_IN = Undo(
    Text("These entrants are no longer checked in."),
    lambda step: entrants.check_in(**step.here, entrant_ids=_those(step, present=True), present=False),
    _why_not_check_out,
)
CHECK_OUT = Undo(
    Text("These entrants are checked in again. During a round they are seated as latecomers."),
    lambda step: entrants.check_in(**step.here, entrant_ids=_those(step, present=False)),
    _why_not_check_in,
)
