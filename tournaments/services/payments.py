"""The desk's note of who has paid. The site takes no money, and never shows this in public."""

from clubs.access import Visit
from clubs.audit import Action
from common.text import Text
from tournaments.models import Entrant, Tournament
from tournaments.services.change import audit

PAID = Action("entrant_paid", Text("Marked %(name)s as paid."))
UNPAID = Action("entrant_unpaid", Text("Marked %(name)s as not paid."))


def set_paid(by: Visit, tournament: Tournament, entrant: Entrant, *, paid: bool) -> None:
    """The caller holds the tournament's lock."""
    if paid != entrant.paid:
        entrant.paid = paid
        entrant.save(update_fields=["paid"])
        audit(by, tournament, PAID if paid else UNPAID, name=entrant.name, entrant=entrant.pk)
