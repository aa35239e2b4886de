"""The director's ruling that someone who left keeps the rank that their total gives, and taking it back."""

from collections.abc import Mapping
from typing import Any

from clubs.access import Visit
from clubs.audit import Action
from common.inputs import read_text
from common.text import Text
from tournaments.models import Ruling, Tournament
from tournaments.services.change import audit, conflict, directing, find_entrant, the_standings
from tournaments.services.weighing import weighing
from tournaments.standings import Standings

RANK_KEPT = Action("rank_kept", Text("Ruled that %(name)s keeps their rank, though they left: %(reason)s"))
RANK_DROPPED = Action("rank_dropped", Text("Took back the ruling that %(name)s keeps their rank."))


def keep_rank(*, by: Visit, tournament: Tournament, entrant_id: int, data: Mapping[str, Any]) -> None:
    """`data` holds a `reason`. It covers the last stage that they reached. Ruling twice does no harm."""
    with directing(by, tournament, the_standings) as event, weighing(by, event):
        entrant = find_entrant(event, entrant_id)
        reason = read_text(data.get("reason"), "reason", required=True)
        finish = Standings.of(event).finish_of(entrant)
        if finish is None or not finish.row.record.left:
            message = Text("%(name)s is not ranked lower for having left.", name=entrant.name)
            raise conflict("entrant_did_not_leave", message)
        if not finish.row.record.kept_rank:
            kind, phase = Ruling.Kind.KEPT_RANK, finish.phase.number
            ruling = tournament.rulings.create(phase=phase, kind=kind, order=[entrant.pk], reason=reason)
            audit(by, tournament, RANK_KEPT, name=entrant.name, entrant=entrant.pk, reason=reason, ruling=ruling.pk)


def drop_rank(*, by: Visit, tournament: Tournament, entrant_id: int) -> None:
    """Takes `keep_rank` back. Doing so twice does no harm."""
    with directing(by, tournament, the_standings) as event, weighing(by, event):
        entrant = find_entrant(event, entrant_id)
        if ruling := next((one for one in event.rulings if one.keeps_rank_of == entrant.pk), None):
            Ruling.objects.filter(pk=ruling.pk).delete()
            audit(by, tournament, RANK_DROPPED, name=entrant.name, entrant=entrant.pk, reason=ruling.reason)
