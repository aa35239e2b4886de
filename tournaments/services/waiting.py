"""The waiting list: who holds a place, and who moves up when one is freed. Callers hold the tournament's lock.

People wait in the order in which they registered. Nobody who waits is checked in, which keeps them out of every draw.
"""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet

from clubs.access import Visit
from clubs.audit import Action
from common.refusals import Refusal
from common.text import Text
from tournaments.event import Event
from tournaments.models import Entrant, Place, Tournament
from tournaments.moments import record_of
from tournaments.services.change import audit, conflict
from tournaments.services.naming import about_many

MOVED_UP = Action("entrants_moved_up", Text("Moved up from the waiting list: %(names)s"))
LET_IN = Action("entrant_let_in", Text("Let %(name)s in from the waiting list."))
SENT_BACK = Action("entrants_sent_back", Text("Put on the waiting list: %(names)s"))


def queue_of(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.filter(waiting=True, withdrawn=False).order_by("pk")


def holders_of(tournament: Tournament) -> QuerySet[Entrant]:
    """Someone who withdraws frees their place only if they have had no seat."""
    has_sat = Exists(Place.objects.filter(entrant=OuterRef("pk")).exclude(table__game=None))
    return tournament.entrants.filter(Q(withdrawn=False) | Q(has_sat), waiting=False, substitute=False)


def spare_places(tournament: Tournament) -> int | None:
    """None if there is no limit. It is negative once the desk has gone past the capacity, or lowered it."""
    return None if tournament.capacity is None else tournament.capacity - holders_of(tournament).count()


def is_full(tournament: Tournament) -> bool:
    return (spare := spare_places(tournament)) is not None and spare <= 0


def move_up(by: Visit | None, tournament: Tournament) -> None:
    """Fills the free places, for as long as a newcomer could still play."""
    if not queue_of(tournament).exists() or is_full(tournament) or is_too_late(Event(tournament)):
        return
    moved = list(queue_of(tournament)[: spare_places(tournament)])
    _mark(moved, waiting=False)
    audit(by, tournament, MOVED_UP, **about_many(moved))


def set_waiting(by: Visit, tournament: Tournament, entrant: Entrant, *, waiting: bool) -> None:
    """The desk lets someone in, even past the capacity, or takes that back."""
    if waiting == entrant.waiting:
        return
    if not waiting:
        _mark([entrant], waiting=False)
        audit(by, tournament, LET_IN, name=entrant.name, entrant=entrant.pk)
    elif refusal := why_not_wait(tournament, entrant):
        raise refusal
    else:
        send_back(by, tournament, [entrant])


def why_not_wait(tournament: Tournament, entrant: Entrant) -> Refusal | None:
    if entrant.checked_in or entrant.withdrawn or entrant.places.exists():
        message = Text("%(name)s has checked in, withdrawn or been drawn, and so cannot wait.", name=entrant.name)
        return conflict("cannot_wait", message)
    if (spare := spare_places(tournament)) is None or spare >= 0:
        return conflict("place_is_free", Text("There is room for %(name)s, so they need not wait.", name=entrant.name))
    return None


def send_back(by: Visit, tournament: Tournament, entrants: Sequence[Entrant]) -> None:
    _mark(entrants, waiting=True)
    audit(by, tournament, SENT_BACK, **about_many(entrants))


def take_back_moves(by: Visit, tournament: Tournament, step_id: int) -> None:
    """Once that step is undone, those whom it moved up wait again, as far as the event is now over its capacity.

    Whoever has paid or checked in since has relied on their place, and keeps it.
    """
    moves = record_of(tournament).filter(action=MOVED_UP.code, details__follows=step_id)
    moved = holders_of(tournament).filter(pk__in=[pk for one in moves for pk in one.details["entrants"]])
    too_many = max(0, -(spare_places(tournament) or 0))
    if last := list(moved.filter(paid=False, checked_in=False, places=None).order_by("-pk")[:too_many]):
        send_back(by, tournament, last[::-1])


def is_waiting(entrant: Entrant) -> Refusal:
    message = Text("%(name)s is on the waiting list. Let them in first.", name=entrant.name)
    return conflict("entrant_is_waiting", message)


def is_too_late(event: Event) -> bool:
    return bool(event.released) and (event.finished or not event.admits_anyone(event.released[-1].round.phase))


def _mark(entrants: Sequence[Entrant], *, waiting: bool) -> None:
    Entrant.objects.filter(pk__in=[one.pk for one in entrants]).update(waiting=waiting, checked_in=False)
    for one in entrants:
        one.waiting, one.checked_in = waiting, False
