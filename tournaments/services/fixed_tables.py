"""An entrant's fixed table. Setting one moves nobody: draws honour it, and the board lists whoever sits elsewhere."""

from clubs.access import Visit
from clubs.audit import Action
from common.inputs import read_whole
from common.text import Text
from tournaments.draw.sizes import TABLE
from tournaments.models import MAX_ENTRANTS, Entrant, Tournament
from tournaments.services.change import audit

FIXED = Action("table_fixed", Text("Gave %(name)s the fixed table %(fixed)s."))
UNFIXED = Action("table_unfixed", Text("Took away the fixed table of %(name)s."))

MAX_TABLES = MAX_ENTRANTS // TABLE


def read_fixed_table(value: object) -> int | None:
    return None if value is None else read_whole(value, "fixed_table", 1, MAX_TABLES)


def set_fixed_table(by: Visit, tournament: Tournament, entrant: Entrant, value: object) -> None:
    """The caller holds the tournament's lock."""
    before, entrant.fixed_table = entrant.fixed_table, read_fixed_table(value)
    if entrant.fixed_table != before:
        entrant.save(update_fields=["fixed_table"])
        details = {"name": entrant.name, "entrant": entrant.pk, "fixed": entrant.fixed_table, "before": before}
        audit(by, tournament, FIXED if entrant.fixed_table else UNFIXED, **details)
