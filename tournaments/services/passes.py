"""An entrant's pass: finding it, checking in with it at the door, and replacing it."""

import unicodedata

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import new_secret
from common.inputs import is_key
from common.refusals import Missing, Problem, Refusal
from common.text import Text
from tournaments.crew import DESK
from tournaments.models import Entrant, Tournament, new_door_code
from tournaments.services.change import audit, changing, conflict, directing, find_entrant, the_round
from tournaments.services.counting import keeping_count
from tournaments.services.entrants import set_presence

ARRIVED = Action("checked_in_with_pass", Text("%(names)s checked in with their pass."))
PASS_REPLACED = Action("pass_replaced", Text("Replaced the pass of %(name)s."))
CODE_REPLACED = Action("door_code_replaced", Text("Replaced the check-in code."))


def holder_of(tournament: Tournament, secret: str) -> Entrant:
    if is_key(secret) and (entrant := tournament.entrants.filter(pass_key=secret).first()):
        return entrant
    message = Text("This pass has been cancelled or replaced. The tournament's desk can give you a new one.")
    raise Missing(Problem(None, "pass_not_found", message))


def arrive(*, tournament: Tournament, entrant_id: int, code: str) -> None:
    """The `code` is shown only at the venue, so nobody checks in from the bus. It does what the desk's tap would."""
    with changing(tournament, the_round) as event, keeping_count(tournament):
        entrant = find_entrant(event, entrant_id)
        if entrant.waiting:
            raise conflict("on_waiting_list", Text("You are on the waiting list. Ask at the desk."))
        if entrant.withdrawn:
            raise conflict("withdrawn", Text("You have withdrawn. To come back, ask at the desk."))
        if "".join(unicodedata.normalize("NFKC", code).split()) != tournament.door_code:
            message = Text("That is not the code at the venue. Scan the QR code again, or type the digits under it.")
            raise Refusal(Problem("code", "wrong_code", message))
        set_presence(Visit(tournament.club, None, None), event, [entrant], True, ARRIVED)


def replace_pass(*, by: Visit, tournament: Tournament, entrant_id: int) -> None:
    with directing(by, tournament, open_to=[DESK]) as event:
        entrant = find_entrant(event, entrant_id)
        Entrant.objects.filter(pk=entrant.pk).update(pass_key=new_secret())
        audit(by, tournament, PASS_REPLACED, name=entrant.name, entrant=entrant.pk)


def replace_door_code(*, by: Visit, tournament: Tournament) -> None:
    with directing(by, tournament, open_to=[DESK]):
        Tournament.objects.filter(pk=tournament.pk).update(door_code=new_door_code())
        audit(by, tournament, CODE_REPLACED)
