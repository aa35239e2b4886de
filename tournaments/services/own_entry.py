"""What an entrant may do to their own entry before they check in. The caller has shown their pass."""

from collections.abc import Mapping
from typing import Any

from clubs.audit import Action
from common.limits import Limit
from common.refusals import Refusal
from common.text import Text
from tournaments.event import Event
from tournaments.models import Entrant, Round, Tournament
from tournaments.services.change import audit, changing, conflict, find_entrant, resulting, the_entrants
from tournaments.services.drafts import take_out_of_draft
from tournaments.services.entrants import rename_entrant
from tournaments.services.naming import read_entrant, spellings_of
from tournaments.services.seats import has_sat
from tournaments.services.waiting import move_up

CORRECTED = Action("entry_corrected", Text("%(old)s corrected their own entry to %(new)s."))
CANCELLED = Action("entry_cancelled", Text("%(name)s cancelled their own entry."))
CANCELLED_PAID = Action("paid_entry_cancelled", Text("%(name)s, who had paid, cancelled their own entry."))

# A name that is taken must be refused even if it is hidden, so one pass may not try a list of names.
CORRECTIONS = Limit(
    "too_many_corrections", 5, 24 * 3600, Text("An entry can be corrected five times a day. Ask at the desk.")
)


def why_entry_is_fixed(event: Event, entrant: Entrant) -> Refusal | None:
    """None while they may still correct it or cancel it."""
    if entrant.checked_in or has_sat(entrant):
        return conflict("entry_is_fixed", Text("You have checked in, so only the desk can change your entry."))
    if event.finished:
        return conflict("entry_is_fixed", Text("The tournament is over."))
    return None


def correct_entry(*, tournament: Tournament, entrant_id: int, data: Mapping[str, Any]) -> Entrant:
    """`data` may hold a `name` and a `team`. An entry that is hidden stays hidden, whatever it is called."""
    with changing(tournament, the_entrants) as event:
        entrant = _own(event, entrant_id)
        typed = {"name": entrant.name, "team": entrant.team, **data}
        others = spellings_of(tournament, (one.team for one in event.entrants.values() if one != entrant))
        # The desk may have entered them under a university that is not on the list.
        named = read_entrant(tournament, typed, others, from_the_list=typed["team"] != entrant.team)
        if (named.name, named.team) != (entrant.name, entrant.team):
            CORRECTIONS.spend(f"{tournament.key} {entrant.pk}")
            rename_entrant(None, event, entrant, named, CORRECTED)
        return entrant


def cancel_entry(*, tournament: Tournament, entrant_id: int) -> None:
    """Removes the entrant, and with them their pass."""
    with changing(tournament, the_entrants) as event:
        entrant = _own(event, entrant_id)
        # A draw that is under way seats only those who have checked in, and an entrant must not be able to stop it.
        if event.draft and event.draft.round.state == Round.State.DRAFT:
            take_out_of_draft(event, entrant)
        audit(None, tournament, CANCELLED_PAID if entrant.paid else CANCELLED, name=event.name_of(entrant))
        entrant.delete()
        with resulting(tournament):
            move_up(None, tournament)


def _own(event: Event, entrant_id: int) -> Entrant:
    entrant = find_entrant(event, entrant_id)
    if refusal := why_entry_is_fixed(event, entrant):
        raise refusal
    return entrant
